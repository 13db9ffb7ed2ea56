import { once } from 'node:events';
import { connect as connectTcp, type Socket } from 'node:net';
import { describe, it } from 'vitest';
import { connect, newCustomer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { outcomes, publish, setScene } from './scene.js';

async function producerKey(server: Server): Promise<string> {
  return (await server.post('/v1/api-keys', { role: 'producer' })).body.key;
}

describe.skipIf(lacks('postgres'))('overload', () => {
  it('of intake is answered with 503 and Retry-After, and only what got 202 is kept', async ({ expect }) => {
    const { database, server, customer } = await setScene({ ROLES: 'api' });
    const key = await producerKey(server);
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK messages IN SHARE MODE');
    const batchOf = (request: number): unknown[] =>
      Array.from({ length: 1000 }, (_, n) => customer.job(`job_${request}_${n}`));
    const replies = Array.from({ length: 30 }, (_, request) => server.post('/v1/messages', batchOf(request), { key }));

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
    await server.post('/v1/messages', backlog, { key: await producerKey(server) });
    await customer.receiver.waitFor(4);

    // Someone who came later has been served, so the dispatcher has had every chance to claim more.
    const neighbour = await newCustomer(server);
    await publish(neighbour, 'job_1');
    await neighbour.received();

    expect(await database.query(`SELECT count(*)::int FROM open_deliveries WHERE lease_token IS NOT NULL`)).toEqual([
      { count: 4 },
    ]);
  });

  it("by a customer's requests that are too large or too slow holds up no other", async ({ expect }) => {
    const { server, customer } = await setScene();
    const { key } = (await server.post('/v1/api-keys', { role: 'account', account_id: customer.id })).body;
    const { hostname, port } = new URL(server.url);
    const begin = (text: string): Socket => {
      const socket = connectTcp(Number(port), hostname).on('error', () => undefined);
      socket.write(
        `POST ${customer.path}/endpoints HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${key}\r\n${text}`,
      );
      return socket;
    };
    const tooLarge = begin('Content-Type: application/json\r\nContent-Length: 1000000000\r\n\r\n');
    expect(String(await once(tooLarge, 'data'))).toMatch(/^HTTP\/1.1 413/);

    const unfinished = ['X-Never-Ends: ', 'Content-Type: application/json\r\nContent-Length: 100\r\n\r\n{'];
    const slow = Array.from({ length: 100 }, (_, n) => begin(unfinished[n % 2]));
    await Promise.all(slow.map((socket) => once(socket, 'connect')));
    const neighbour = await newCustomer(server);
    await publish(neighbour, 'job_1');
    expect(await outcomes(neighbour)).toEqual({ job_1: ['succeeded'] });
    for (const socket of [tooLarge, ...slow]) socket.destroy();
  });
});
