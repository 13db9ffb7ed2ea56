import { beforeAll, describe, expect, it } from 'vitest';
import { Client } from '#client/rest';
import { connect, newCustomer, waitFor, type Customer } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, publish, setScene, type Scene } from './scene.js';

const MOST_WAITING = 200;

describe.skipIf(lacks('postgres'))("a customer's many calls at once", () => {
  let scene: Scene;
  beforeAll(async () => {
    scene = await setScene({ ROLES: 'api' });
  });

  const keyOf = async ({ id }: Customer): Promise<string> =>
    (await scene.server.post('/v1/api-keys', { role: 'account', account_id: id })).body.key;

  /** A customer whose first rename waits on a lock until `release`, and so keeps its turn. */
  async function stuckCustomer() {
    const customer = await newCustomer(scene.server);
    const key = await keyOf(customer);
    const blocker = await connect(scene.database.url);
    await blocker.query('BEGIN');
    await blocker.query('SELECT FROM accounts WHERE id = $1 FOR SHARE', [customer.id]);
    const rename = (name: string, signal?: AbortSignal, as = key) =>
      fetch(scene.server.url + customer.path, {
        method: 'PUT',
        headers: { authorization: `Bearer ${as}`, 'content-type': 'application/json' },
        body: JSON.stringify({ name }),
        signal,
      });
    return { customer, key, rename, release: () => blocker.query('ROLLBACK') };
  }

  it('wait their turn and hold up nobody else, and only those past the queue get 429', async () => {
    const { customer, key, rename, release } = await stuckCustomer();
    const keys = [key, await keyOf(customer)];
    const neighbour = await newCustomer(scene.server);
    const neighbourKey = await keyOf(neighbour);
    const replies = Array.from({ length: MOST_WAITING + 2 }, (_, n) => rename('A name', undefined, keys[n % 2]));

    const refusal = await Promise.race(replies);
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '2']);
    expect(await blockedBackends(scene.database)).toHaveLength(1);
    const others = await Promise.all([
      scene.server.get(`${customer.path}/deliveries`, { key }),
      scene.server.put(neighbour.path, { name: 'Next door' }, { key: neighbourKey }),
      scene.server.get('/health/ready'),
      publish(neighbour, 'job_1'),
    ]);
    expect(others.map(({ status }) => status)).toEqual([200, 200, 200, 'accepted']);

    // The typed client meets the same 429, and goes on once there is room.
    const seen: number[] = [];
    const watched: typeof fetch = async (...call) => {
      const response = await fetch(...call);
      seen.push(response.status);
      return response;
    };
    const patient = new Client({ url: scene.server.url, key, fetch: watched }).request('PUT', customer.path);
    await waitFor(() => seen.includes(429));
    await release();

    await patient;
    const statuses = (await Promise.all(replies)).map(({ status }) => status);
    expect(statuses.filter((status) => status !== 200)).toEqual([429]);
  });

  it('are not carried out once their caller has gone, while one that has begun ends and passes its turn on', async () => {
    const { customer, rename, release } = await stuckCustomer();
    const leaving = new AbortController();
    const abandoned = [rename('Begun', leaving.signal)];
    await blockedBackends(scene.database);
    for (let n = 0; n <= MOST_WAITING; n++) abandoned.push(rename('Abandoned', leaving.signal));
    expect((await Promise.race(abandoned)).status).toBe(429);
    const left = () => scene.server.logs.filter(({ msg, status }) => msg === 'request' && status === null).length;
    const leftBefore = left();
    leaving.abort();
    await Promise.allSettled(abandoned);
    await waitFor(() => left() - leftBefore > MOST_WAITING, { what: 'the server to see the connections close' });
    await release();

    const last = await waitFor(async () => {
      const reply = await rename('Begun');
      return reply.status === 200 && reply;
    });
    expect(await last.json()).toMatchObject({ name: 'Begun' });
    const events = await scene.server.list(`/v1/audit/events?account_id=${customer.id}`);
    // An abandoned call that ran would have renamed it twice more: away from 'Begun', and back.
    expect(events.filter(({ type }) => type === 'AccountRenamed')).toHaveLength(1);
  });
});
