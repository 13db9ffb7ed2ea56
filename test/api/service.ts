import { beforeAll, expect } from 'vitest';
import { onCleanUp, startServer, uniqueName, waitFor, type Env, type Reply, type Server } from '../harness/index.js';
import { startReceiver, type Receiver, type Script } from '../harness/receiver.js';
import { DocumentedApi } from './documented-api.js';

/** The body of a reply that must have this status. */
export async function bodyOf(status: number, call: Promise<Reply>): Promise<any> {
  const reply = await call;
  expect(reply.status, JSON.stringify(reply.body)).toBe(status);
  return reply.body;
}

/** The rule that a 400 gives for each field at fault. */
export async function refusal(call: Promise<Reply>): Promise<Record<string, string>> {
  const { errors } = await bodyOf(400, call);
  return Object.fromEntries(errors.map(({ field, message }: any) => [field, message]));
}

export async function receiverThatAnswers(script: Script): Promise<Receiver> {
  const receiver = await startReceiver(script);
  onCleanUp(() => receiver.close());
  return receiver;
}

export class TestAccount {
  readonly path: string;

  constructor(
    private readonly api: DocumentedApi,
    readonly id: string,
  ) {
    this.path = `/v1/accounts/${id}`;
  }

  message(fields: object = {}): any {
    return { event: 'job.completed', account_id: this.id, data: { job_id: uniqueName('job') }, ...fields };
  }

  publish(fields?: object): Promise<any> {
    return bodyOf(202, this.api.post('/v1/messages', this.message(fields)));
  }

  /** In one request, so that they share one time of creation. */
  async publishMany(count: number, fields?: object): Promise<any[]> {
    const messages = Array.from({ length: count }, () => this.message(fields));
    return (await bodyOf(202, this.api.post('/v1/messages', messages))).data;
  }

  /** A new endpoint, with a receiver of its own and its path in the API. */
  async addEndpoint(script: Script = 200, fields?: object): Promise<{ id: string; path: string; receiver: Receiver }> {
    const receiver = await receiverThatAnswers(script);
    const { id } = await bodyOf(201, this.api.post(`${this.path}/endpoints`, { url: receiver.url, ...fields }));
    return { id, path: `${this.path}/endpoints/${id}`, receiver };
  }

  /** Waits until the delivery has these fields. */
  delivery(id: string, fields: object = {}): Promise<any> {
    return waitFor(
      async () => {
        const delivery = await bodyOf(200, this.api.get(`${this.path}/deliveries/${id}`));
        expect(delivery).toMatchObject(fields);
        return delivery;
      },
      { what: `${id} to have ${JSON.stringify(fields)}` },
    );
  }

  /** Waits until exactly this many deliveries match the filter. */
  deliveries(filter: string, count: number): Promise<any[]> {
    return waitFor(
      async () => {
        const found = await this.api.list(`${this.path}/deliveries?${filter}`);
        return found.length === count && found;
      },
      { what: `${count} deliveries with ${filter}` },
    );
  }

  events(filter = ''): Promise<any[]> {
    return this.api.list(`/v1/audit/events?account_id=${this.id}&${filter}`);
  }
}

export class Service {
  server!: Server;
  api!: DocumentedApi;

  async newAccount(fields: object = {}): Promise<TestAccount> {
    const account = new TestAccount(this.api, uniqueName('acct'));
    await bodyOf(201, this.api.put(account.path, fields));
    return account;
  }

  newKey(role: string, account?: TestAccount): Promise<{ id: string; key: string }> {
    return bodyOf(201, this.api.post('/v1/api-keys', { role, account_id: account?.id }));
  }
}

/** One server for the tests of the file or `describe` that calls this. */
export function useService(env: Env | (() => Promise<Env>) = {}): Service {
  const service = new Service();
  beforeAll(async () => {
    service.server = await startServer({ env: typeof env === 'function' ? await env() : env });
    service.api = await DocumentedApi.connect(service.server.url);
  });
  return service;
}
