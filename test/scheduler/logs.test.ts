import { expect, test } from 'vitest';
import { newCustomer, startServer, waitFor } from '../harness/index.js';

test('each attempt is one JSON line with its account, job and delivery, and no more of the URL than its origin', async () => {
  const server = await startServer({ env: { RETRY_SCHEDULE: '10ms' } });
  const customer = await newCustomer(server, { endpoint: false, script: [500, 200] });
  await customer.addEndpoint('/private-path?token=private-token');
  const { body } = await server.post('/v1/messages', customer.job('job_logged', {}, { name: 'private-payload' }));
  await waitFor(() => server.logs.some(({ msg }) => msg === 'attempt succeeded'));

  const about = { level: 'info', account_id: customer.id, job_id: 'job_logged', origin: customer.receiver.origin };
  expect(server.logs.filter(({ delivery_id }) => delivery_id === body.delivery_ids[0])).toMatchObject([
    { ...about, msg: 'attempt failed', attempt: 1, status_code: 500, error: 'http_status', status: 'retrying' },
    { ...about, msg: 'attempt succeeded', attempt: 2, status_code: 200, status: 'succeeded' },
  ]);
  expect(server.process.output).not.toContain('private-');
});
