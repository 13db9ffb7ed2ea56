import { describe, expect, test } from 'vitest';
import { expireLeases, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { newLine } from './line.js';

describe.skipIf(lacks('postgres'))('an ordered endpoint whose sender is killed in mid-request', () => {
  test('gets that delivery again before the next', async () => {
    const killed = await startServer();
    const { customer, receiver, arrived, waits } = await newLine(killed, [200, 'hang', 200]);
    const [first, interrupted, next] = await customer.publishMany(3);
    await receiver.waitFor(2);
    await killed.stop('SIGKILL');

    const server = await startServer({ env: killed.env });
    customer.api = server;
    const last = await customer.publish();
    await waits(last, interrupted);
    await expireLeases(server);

    await customer.until(last, 'succeeded');
    expect(arrived()).toEqual([first, interrupted, interrupted, next, last]);
    expect((await customer.delivery(interrupted)).attempts).toMatchObject([
      { outcome: 'abandoned' },
      { outcome: 'succeeded' },
    ]);
  });
});
