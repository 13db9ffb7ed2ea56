import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, it } from 'vitest';
import { type Server, startServer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startNginx } from '../harness/nginx.js';
import type { Receiver } from '../harness/receiver.js';
import { attemptsAt, Customer, lastingReceiver } from './customer.js';

// The default schedule's first retry is a minute away, so only a free attempt may fail.
describe.skipIf(lacks('nginx'))('a receiver behind nginx, with the default retry schedule', () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
  });

  async function behindNginx(directives = '') {
    const receiver = await lastingReceiver();
    const nginx = await startNginx({ server: `${directives} location / { proxy_pass ${receiver.origin}; }` });
    return { receiver, nginx, customer: new Customer(server) };
  }

  /** Gives each delivery's attempts. */
  async function expectAllDelivered(customer: Customer, receiver: Receiver, ids: string[]): Promise<any[][]> {
    const all = [];
    for (const id of ids) {
      const { attempts } = await customer.until(id, 'succeeded');
      expect(attempts.length).toBeLessThanOrEqual(2);
      if (attempts.length === 2) {
        expect(attempts[0]).toMatchObject({ outcome: 'failed', error: 'connection_reset', free: true });
      }
      // Only the last attempt got past nginx, and it is on record under the number that it carried.
      const posted = attemptsAt(receiver, id).map((request) => Number(request.headers['x-pdfrelay-attempt']));
      expect(posted).toEqual([attempts.at(-1).number]);
      all.push(attempts);
    }
    return all;
  }

  it('gets a free attempt when nginx drops a reused connection without an answer', async () => {
    // 444 closes the connection. This makes certain what a reload does only now and then.
    const { customer, nginx, receiver } = await behindNginx('if ($connection_requests != 1) { return 444; }');
    const ids = [];
    for (let turn = 1; turn <= 5; turn++) {
      ids.push(await customer.publish(nginx.origin));
      await receiver.waitFor(turn);
    }
    const attempts = await expectAllDelivered(customer, receiver, ids);
    expect(attempts.flat().filter((attempt) => attempt.free)).not.toEqual([]);
  });

  it('gets everything while nginx reloads', async () => {
    const { customer, nginx, receiver } = await behindNginx();
    const ids = [];
    for (let round = 0; round < 4; round++) {
      let reloaded = false;
      const reload = nginx.reload().finally(() => (reloaded = true));
      while (!reloaded) ids.push(...(await customer.publishMany(10, nginx.origin)));
      await reload;
      // The old worker is told to close its connections only after the new one has started.
      for (let turn = 0; turn < 3; turn++) ids.push(...(await customer.publishMany(10, nginx.origin)));
    }
    await expectAllDelivered(customer, receiver, ids);
  });

  it('gets everything that is sent just as keepalive_timeout 1s closes the connections', async () => {
    const { customer, nginx, receiver } = await behindNginx('keepalive_timeout 1s;');
    const ids = [];
    for (const pauseMs of [0, 960, 975, 990]) {
      await sleep(pauseMs);
      ids.push(...(await customer.publishMany(20, nginx.origin)));
      await receiver.waitFor(ids.length);
    }
    await expectAllDelivered(customer, receiver, ids);
  });
});
