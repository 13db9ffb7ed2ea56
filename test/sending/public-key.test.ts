import { expect, it } from 'vitest';
import { verifyWebhook } from '#client';
import { startServer } from '../harness/index.js';
import { bodyOf, Customer, lastingReceiver } from './customer.js';

it("an endpoint with its own secret gets v1a signatures by the account's keys, through the account's overlap", async () => {
  const [server, receiver] = await Promise.all([startServer(), lastingReceiver()]);
  const customer = new Customer(server);
  const secret = 'the secret of staging alone';
  await customer.addEndpoint(receiver.url, { secret });
  bodyOf(await server.put(customer.path, { public_key_signatures: true }));
  const publicKey = async (): Promise<string> => bodyOf(await server.get(`${customer.path}/public-key`)).public_key;
  const oldKey = await publicKey();
  bodyOf(await server.post(`${customer.path}/secret/rotate`, {}));
  const newKey = await publicKey();

  await customer.publish();
  const [{ body, headers, json }] = await receiver.waitFor(1);

  expect(newKey).not.toBe(oldKey);
  expect(headers['webhook-signature']).toMatch(/^v1,\S+ v1a,\S+ v1a,\S+$/);
  for (const key of [secret, oldKey, newKey]) expect(verifyWebhook(body, headers, key)).toMatchObject(json);
});
