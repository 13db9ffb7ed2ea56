import { createHmac } from 'node:crypto';
import { type Api, onCleanUp, type Reply, uniqueName, waitFor } from '../harness/index.js';
import { type Receiver, type ReceiverOptions, type Script, startReceiver } from '../harness/receiver.js';

export const hmac = (secret: string, body: string | Buffer) => createHmac('sha256', secret).update(body).digest('hex');

/** A receiver that lasts until the end of the file, so that late retries never meet a port that has changed hands. */
export async function lastingReceiver(script?: Script, options?: ReceiverOptions): Promise<Receiver> {
  const receiver = await startReceiver(script, options);
  onCleanUp(() => receiver.close());
  return receiver;
}

export function bodyOf({ status, body }: Reply): any {
  if (status >= 300) throw new Error(`The API answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** One new account, as seen through the API. */
export class Customer {
  readonly id = uniqueName('acct');
  readonly path = `/v1/accounts/${this.id}`;

  constructor(public api: Api) {}

  message(url?: string, data: object = {}): object {
    return {
      event: 'job.completed',
      account_id: this.id,
      webhook_url: url,
      data: { job_id: uniqueName('job'), ...data },
    };
  }

  /** Publishes a message, to `url` or else to the endpoints, and gives the id of its delivery. */
  async publish(url?: string): Promise<string> {
    return bodyOf(await this.api.post('/v1/messages', this.message(url))).delivery_ids[0];
  }

  async publishMany(count: number, url?: string): Promise<string[]> {
    const messages = Array.from({ length: count }, () => this.message(url));
    return bodyOf(await this.api.post('/v1/messages', messages)).data.flatMap((outcome: any) => outcome.delivery_ids);
  }

  /** Creates the account if need be. */
  async secret(): Promise<string> {
    bodyOf(await this.api.put(this.path, {}));
    return bodyOf(await this.api.get(`${this.path}/secret`)).secret;
  }

  /** Gives the new endpoint's path in the API. */
  async addEndpoint(url: string, fields: object = {}): Promise<string> {
    bodyOf(await this.api.put(this.path, {}));
    return `${this.path}/endpoints/${bodyOf(await this.api.post(`${this.path}/endpoints`, { url, ...fields })).id}`;
  }

  async delivery(id: string): Promise<any> {
    return bodyOf(await this.api.get(`${this.path}/deliveries/${id}`));
  }

  /** Waits until the delivery has this status and, if a number is given, at least that many attempts. */
  until(id: string, status: string, attempts = 0): Promise<any> {
    return waitFor(
      async () => {
        const delivery = await this.delivery(id);
        if (delivery.status === status && delivery.attempts.length >= attempts) return delivery;
        throw new Error(`It is ${JSON.stringify(delivery)}`);
      },
      { what: `${id} to be ${status} after ${attempts} or more attempts` },
    );
  }

  async act(id: string, action: 'retry' | 'cancel'): Promise<number> {
    return (await this.api.post(`${this.path}/deliveries/${id}/${action}`)).status;
  }

  history(id: string): Promise<any[]> {
    return this.api.list(`/v1/audit/events?stream=${id}`);
  }

  async eventTypes(id: string): Promise<string[]> {
    return (await this.history(id)).map((event) => event.type);
  }

  /** Sees a later delivery through, by which time anything that was wrongly due before it has been sent too. */
  async flush(receiver: Receiver): Promise<void> {
    const id = await this.publish(`${receiver.origin}/flush`);
    await waitFor(async () => (await this.delivery(id)).attempts.length > 0);
  }
}

export const attemptsAt = (receiver: Receiver, deliveryId: string) =>
  receiver.requests.filter((request) => request.headers['webhook-id'] === deliveryId);
