import { describe, expect, test } from 'vitest';
import { newCustomer, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const PER_SECOND = 20;
const COUNT = 80;
/** Processes read the database's clock to within a few milliseconds, and timers round. */
const CLOCK_SLACK_MS = 50;

describe.skipIf(lacks('postgres'))('rate_limit', () => {
  test('holds across two processes, and waiting uses up no retry', async () => {
    const api = await startServer({ env: { RETRY_SCHEDULE: '1ms' } });
    const other = await startServer({ env: { ...api.env, ROLES: 'dispatch' } });
    const customer = await newCustomer(api, { endpoint: false });
    await customer.addEndpoint('/hook', { rate_limit: PER_SECOND });
    const bothHaveSent = (): boolean =>
      [api, other].every(({ logs }) => logs.some(({ msg }) => msg === 'attempt succeeded'));

    // Which process gets a turn is chance, so there are as many rounds as it takes to see both at work.
    for (let round = 0; !bothHaveSent(); round++) {
      const earlier = customer.receiver.requests.length;
      const publishedAt = Date.now();
      await api.post(
        '/v1/messages',
        Array.from({ length: COUNT }, (_, i) => customer.job(`job_${round}_${i}`)),
      );
      await customer.received();

      // Load can only make a request later, so no bound here depends on the machine's speed.
      const early = customer.receiver.requests
        .slice(earlier)
        .filter(({ receivedAt }, i) => receivedAt - publishedAt + CLOCK_SLACK_MS < (i * 1000) / PER_SECOND);
      expect(early).toHaveLength(0);
      expect(customer.receiver.requests).toHaveLength(earlier + COUNT);
    }
    expect(new Set((await customer.deliveries()).map(({ attempt_count }) => attempt_count))).toEqual(new Set([1]));
  }, 120_000);
});
