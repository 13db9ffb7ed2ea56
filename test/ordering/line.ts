import { waitFor, type Receiver, type Server } from '../harness/index.js';
import type { Script } from '../harness/receiver.js';
import { bodyOf, Customer, lastingReceiver } from '../sending/customer.js';

export interface Line {
  customer: Customer;
  receiver: Receiver;
  /** The endpoint's path in the API. */
  endpoint: string;
  /** The ids of the deliveries, in the order in which their requests arrived. */
  arrived(): string[];
  /** Waits until the API shows that this delivery waits for that one. */
  waits(id: string, front: string): Promise<any>;
}

/** A new account with one endpoint, which is ordered unless `fields` says otherwise. */
export async function newLine(server: Server, script?: Script, fields: object = {}): Promise<Line> {
  const [customer, receiver] = [new Customer(server), await lastingReceiver(script)];
  return {
    customer,
    receiver,
    endpoint: await customer.addEndpoint(receiver.url, { ordered: true, ...fields }),
    arrived: () => receiver.requests.map(({ headers }) => headers['webhook-id']),
    waits: (id, front) =>
      waitFor(
        async () => {
          const delivery = await customer.delivery(id);
          return delivery.waiting_for === front && delivery;
        },
        { what: `${id} to wait for ${front}` },
      ),
  };
}

/** The first events of the account's deliveries, in the order of recording. */
export async function requested(server: Server, { id }: Customer): Promise<any[]> {
  return bodyOf(await server.get(`/v1/audit/events?account_id=${id}&type=DeliveryRequested&limit=1000`)).data;
}

/** A refusal whose retry is an hour away. */
export const COME_BACK_LATER = { status: 503, headers: { 'Retry-After': '3600' } };
