import { once } from 'node:events';
import { connect as connectTcp } from 'node:net';
import { describe, it } from 'vitest';
import { ADMIN_KEY, connect, newCustomer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { outcomes, publish, setScene } from './scene.js';

describe.concurrent.skipIf(lacks('postgres'))('overload', () => {
  it('of intake is answered with 503 and Retry-After, and only what got 202 is kept', async ({ expect }) => {
    const { database, server, customer } = await setScene({ ROLES: 'api' });
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK messages IN SHARE MODE');
    const batchOf = (request: number): unknown[] =>
      Array.from({ length: 1000 }, (_, n) => customer.job(`job_${request}_${n}`));
    const replies = Array.from({ length: 30 }, (_, request) => server.post('/v1/messages', batchOf(request)));

    const refusal = await Promise.race(replies);
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([503, '2']);
    expect(refusal.body.detail).toMatch(/too many messages/i);
    await blocker.query('ROLLBACK');

    const accepted = (await Promise.all(replies)).filter(({ status }) => status === 202).length;
    expect(accepted).toBeGreaterThan(0);
    expect(await database.query('SELECT count(*)::int FROM messages')).toEqual([{ count: accepted * 1000 }]);
  });

  it('of a receiver leaves the backlog in the database, not in flight', async ({ expect }) => {
    const { database, server, customer } = await setScene();
    customer.receiver.respond('hang');
    const backlog = Array.from({ length: 1000 }, (_, n) => customer.job(`job_${n}`));
    await server.post('/v1/messages', backlog);
    await customer.receiver.waitFor(4);

    // Someone who came later has been served, so the dispatcher has had every chance to claim more.
    const neighbour = await newCustomer(server);
    await publish(neighbour, 'job_1');
    await neighbour.received();

    expect(await database.query(`SELECT count(*)::int FROM queue WHERE state = 'leased'`)).toEqual([{ count: 4 }]);
  });

  it('by requests that are too large or too slow holds up no other', async ({ expect }) => {
    const { server, customer } = await setScene();
    const { hostname, port } = new URL(server.url);
    const answerTo = async (text: string): Promise<string> => {
      const socket = connectTcp(Number(port), hostname).on('error', () => undefined);
      socket.write(`POST /v1/messages HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ADMIN_KEY}\r\n${text}`);
      const [answer] = await once(socket, 'data');
      socket.destroy();
      return String(answer).slice(0, 12);
    };
    const slow = Promise.all(Array.from({ length: 100 }, () => answerTo('X-Never-Ends: ')));

    const tooLarge = 'Content-Type: application/json\r\nContent-Length: 1000000000\r\n\r\n';
    expect(await answerTo(tooLarge)).toBe('HTTP/1.1 413');
    await publish(customer, 'job_1');
    expect(await outcomes(customer)).toEqual({ job_1: ['succeeded'] });
    expect(new Set(await slow)).toEqual(new Set(['HTTP/1.1 408']));
  });
});
