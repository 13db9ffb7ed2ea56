import { type Api, waitFor } from '../harness/index.js';
import { bodyOf, Customer } from '../sending/customer.js';

/** A new account with one endpoint. `endpoint` is the endpoint's path in the API. */
export async function customerWith(api: Api, url: string, fields: object = {}) {
  const customer = new Customer(api);
  return { customer, endpoint: await customer.addEndpoint(url, fields) };
}

/** Publishes one message, and gives its first attempt once that is on record. */
export async function firstAttempt(customer: Customer): Promise<any> {
  const id = await customer.publish();
  return waitFor(async () => (await customer.delivery(id)).attempts[0]);
}

export async function change(api: Api, endpoint: string, fields: object): Promise<void> {
  bodyOf(await api.patch(endpoint, fields));
}
