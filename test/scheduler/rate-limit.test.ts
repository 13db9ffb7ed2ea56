import { describe, expect, test } from 'vitest';
import { newCustomer, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const PER_SECOND = 5;
const COUNT = 16;
/** Processes read the database's clock to within a few milliseconds, and timers round. */
const CLOCK_SLACK_MS = 50;

describe.skipIf(lacks('postgres'))('rate_limit', () => {
  test('holds across two processes, and waiting uses up no retry', async () => {
    // A process can have one request in flight here, so two requests that hang at once prove that both are at work.
    const api = await startServer({
      env: { RETRY_SCHEDULE: '1ms', REQUEST_TIMEOUT: '1h', DESTINATION_CONCURRENCY: '1' },
    });
    await startServer({ env: { ...api.env, ROLES: 'dispatch' } });
    const customer = await newCustomer(api, { endpoint: false });
    await customer.addEndpoint('/hook', { rate_limit: PER_SECOND });
    const { receiver } = customer;
    receiver.respond('hang');
    const publishedAt = Date.now();
    await api.post(
      '/v1/messages',
      Array.from({ length: COUNT }, (_, i) => customer.job(`job_${i}`)),
    );
    // Requests are answered in pairs, so each process sends half of them.
    for (let sent = 2; sent <= COUNT; sent += 2) {
      for (const request of (await receiver.waitFor(sent)).slice(sent - 2, sent)) request.answer(200);
    }
    await customer.received();

    // Load can only make a request later, so no bound here depends on the machine's speed.
    const early = receiver.requests.filter(
      ({ receivedAt }, i) => receivedAt - publishedAt + CLOCK_SLACK_MS < (i * 1000) / PER_SECOND,
    );
    expect(early).toHaveLength(0);
    expect(receiver.requests).toHaveLength(COUNT);
    expect(new Set((await customer.deliveries()).map(({ attempt_count }) => attempt_count))).toEqual(new Set([1]));
  });
});
