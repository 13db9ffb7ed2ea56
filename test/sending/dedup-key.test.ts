import { expect, test } from 'vitest';
import { newCustomer, startServer, waitFor } from '../harness/index.js';
import { bodyOf, useService } from '../api/service.js';

const service = useService({ RETRY_SCHEDULE: '10ms' });

const keysAt = async (receiver, count: number) =>
  (await receiver.waitFor(count)).map(({ headers }) => headers['x-pdfrelay-dedup-key']);

test('it is the same on retries and in a new delivery, until the message has arrived and is sent again', async () => {
  const account = await service.newAccount();
  const { id: endpoint_id, receiver } = await account.addEndpoint([500, 500, 500, 200]);
  const { id, delivery_ids } = await account.publish();
  const retry = (delivery: string) => service.api.post(`${account.path}/deliveries/${delivery}/retry`);
  const resend = () => service.api.post(`${account.path}/messages/${id}/resend`, { endpoint_id });

  await account.delivery(delivery_ids[0], { status: 'failed' });
  await retry(delivery_ids[0]);
  await account.delivery(delivery_ids[0], { attempt_count: 3 });
  await resend();
  const [arrived] = await account.deliveries('status=succeeded', 1);
  expect(new Set(await keysAt(receiver, 4))).toEqual(new Set([expect.stringMatching(/^[0-9a-f]{32}$/)]));

  await retry(arrived.id);
  await account.delivery(arrived.id, { attempt_count: 2 });
  await resend();
  await account.deliveries('status=succeeded', 2);
  await retry(delivery_ids[0]);
  expect(new Set(await keysAt(receiver, 7)).size).toBe(4);
});

test('it differs between destinations, and between messages that differ only in their id', async () => {
  const account = await service.newAccount();
  const [one, other] = [await account.addEndpoint(), await account.addEndpoint()];
  const message = account.message({ timestamp: '2026-01-01T00:00:00Z' });
  await bodyOf(
    202,
    service.api.post(
      '/v1/messages',
      ['a', 'b'].map((id) => ({ ...message, id })),
    ),
  );

  expect(new Set([...(await keysAt(one.receiver, 2)), ...(await keysAt(other.receiver, 2))]).size).toBe(4);
});

test('a database that has never seen the message gives it the same key at its own URL', async () => {
  const customer = await newCustomer(service.server, { endpoint: false });
  const message = customer.job('job_1', { webhook_url: customer.receiver.url });
  for (const server of [service.server, await startServer()]) await server.post('/v1/messages', message);

  await waitFor(() => customer.receiver.requests.length === 2);
  expect(new Set(customer.receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
  expect(new Set(await keysAt(customer.receiver, 2)).size).toBe(1);
});
