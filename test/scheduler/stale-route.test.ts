import { expect, it } from 'vitest';
import { withDeadlines } from '../harness/deadlines.js';
import { startServer, waitFor } from '../harness/index.js';
import { bodyOf, Customer, hmac, lastingReceiver } from '../sending/customer.js';

it('makes a retry that was asked for long before its turn, though the secret changed meanwhile', async () => {
  const server = await startServer({ env: withDeadlines({ LEAST_SURVEY_PAUSE_MS: 3_600_000 }) });
  const customer = new Customer(server);
  const receiver = await lastingReceiver(['hang', 200]);
  const id = await customer.publish(receiver.url);
  const [first] = await receiver.waitFor();
  await customer.act(id, 'retry');
  const { secret } = bodyOf(await server.post(`${customer.path}/secret/rotate`, { overlap_seconds: 0 }));
  // By then, the sweep's surveys begin after the time at which the retry fell due.
  const isLongDue = "SELECT FROM open_deliveries WHERE due_at < now() - interval '3 seconds'";
  await waitFor(async () => (await server.query(isLongDue)).length === 1);

  first.answer(500);

  await customer.until(id, 'succeeded');
  const { headers, body } = receiver.requests[1];
  expect(headers['x-pdfrelay-signature']).toBe(hmac(secret, body));
});
