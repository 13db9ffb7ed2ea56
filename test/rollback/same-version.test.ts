import { expect, test } from 'vitest';
import { newCustomer, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

test.skipIf(lacks('postgres'))('a version that is handed out again is not taken for the cached one', async () => {
  const server = await startServer();
  const [customer, other] = [await newCustomer(server), await newCustomer(server)];
  await server.post('/v1/messages', customer.job('job_1'));
  await customer.received();

  // As another history would have it, and with no sign in the events by which the process could notice.
  await server.query(
    `UPDATE endpoints SET (url, origin, url_sha256, updated_at) =
       (SELECT url, origin, url_sha256, now() FROM endpoints WHERE account_id = $2) WHERE account_id = $1`,
    [customer.id, other.id],
  );
  await server.post('/v1/messages', customer.job('job_2'));

  expect(await customer.receivedJobs()).toEqual(['job_1']);
  expect(other.receiver.requests).toHaveLength(1);
});
