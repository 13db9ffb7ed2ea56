import { describe, expect, it } from 'vitest';
import {
  createDatabase,
  newCustomer,
  sql,
  startPostgres,
  startProxy,
  startServer,
  startStandby,
  waitFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('own-postgres', 'pg_basebackup'))('a failover that undoes the result of an attempt', () => {
  it('leaves the delivery to be sent again, though the rest of its claim ends afterwards', async () => {
    const primary = await startPostgres();
    const front = await startProxy(primary.port);
    const url = front.through((await createDatabase(primary.url)).url);
    const [server, standby] = await Promise.all([startServer({ env: { DATABASE_URL: url } }), startStandby(primary)]);
    const customer = await newCustomer(server);
    const succeeded = (count: number) =>
      waitFor(async () => (await sql(url, `SELECT FROM events WHERE type = 'AttemptSucceeded'`)).length === count);
    await server.post('/v1/messages', customer.job('first'));
    await succeeded(1);
    customer.receiver.respond(['hang', 'hang', 200]);
    await server.post('/v1/messages', [customer.job('a'), customer.job('b')]);
    const [, undone, late] = await customer.receiver.waitFor(3);
    expect(await sql(url, 'SELECT cardinality(delivery_ids) AS leases FROM claims')).toEqual([{ leases: 2 }]);

    await standby.fallBehind();
    undone!.answer(200);
    await succeeded(2);
    await standby.takeOver(front);
    late!.answer(200);
    await succeeded(2);

    expect(await sql(url, 'UPDATE claims SET expires_at = now() RETURNING token')).toHaveLength(1);
    await succeeded(3);
    expect(customer.receiver.requests[3]?.headers['webhook-id']).toBe(undone!.headers['webhook-id']);
  });
});
