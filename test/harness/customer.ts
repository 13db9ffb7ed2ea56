import { onCleanUp } from './cleanup.js';
import { uniqueName } from './database.js';
import { startReceiver, type Receiver, type Script } from './receiver.js';
import type { Api } from './server.js';
import { waitFor } from './wait-for.js';

type Fields = Record<string, unknown>;

/** An account that no other test uses, with a receiver of its own. */
export class Customer {
  readonly id = uniqueName('acct');
  readonly path = `/v1/accounts/${this.id}`;

  constructor(
    /** Replace it after a restart. */
    public api: Api,
    readonly receiver: Receiver,
  ) {}

  /** Saves an endpoint at that path of the receiver, and gives its id. */
  async addEndpoint(path = '/hook', fields: Fields = {}): Promise<string> {
    await this.api.put(this.path, {});
    const { status, body } = await this.api.post(`${this.path}/endpoints`, {
      url: this.receiver.origin + path,
      ...fields,
    });
    if (status !== 201) throw new Error(`Saving an endpoint answered ${status}: ${JSON.stringify(body)}`);
    return body.id;
  }

  /** A `job.completed` message of this account. */
  job(jobId: string, fields: Fields = {}, data: Fields = {}): Fields {
    return { event: 'job.completed', account_id: this.id, data: { job_id: jobId, ...data }, ...fields };
  }

  deliveries(): Promise<any[]> {
    return this.api.list(`${this.path}/deliveries`);
  }

  /** The bodies that the receiver has had, once every delivery requested so far has succeeded. */
  async received(): Promise<any[]> {
    const isDone = async (): Promise<boolean> =>
      (await this.deliveries()).every(({ status }) => status === 'succeeded');
    await waitFor(isDone, { what: `every delivery of ${this.id} to succeed` });
    return this.receiver.requests.map(({ json }) => json);
  }

  async receivedJobs(): Promise<string[]> {
    return (await this.received()).map(({ data }) => data.job_id).sort();
  }
}

/** By default with one endpoint, which wants every type but the opt-in one. */
export async function newCustomer(api: Api, { endpoint = true, script = 200 as Script } = {}): Promise<Customer> {
  const receiver = await startReceiver(script);
  onCleanUp(() => receiver.close());
  const customer = new Customer(api, receiver);
  if (endpoint) await customer.addEndpoint();
  return customer;
}

/** The shortest proof that an installation works: one message in over HTTP, and its delivery on record. */
export async function deliversOne(api: Api): Promise<Customer> {
  const customer = await newCustomer(api);
  const { status, body } = await api.post('/v1/messages', customer.job('job_first'));
  if (status !== 202) throw new Error(`Publishing answered ${status}: ${JSON.stringify(body)}`);
  await customer.receiver.waitFor(1);
  await customer.received();
  return customer;
}
