import { beforeAll, describe, expect, it } from 'vitest';
import { publish } from '../audit/scene.js';
import { newCustomer, startServer, waitFor, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { archiveAll, expectToVerify, newArchive, verify } from './scene.js';

describe.skipIf(lacks('postgres'))('the payload and the answers of an archived message', () => {
  let server: Server;
  let customers: Record<'erased' | 'closed' | 'expiring' | 'keeping' | 'usual', Customer>;
  const sent = new Map<Customer, any>();

  /** How many of its body, its two answers and the row that lets erasure find them are stored. */
  async function stored(customer: Customer): Promise<number> {
    const { id, delivery_ids } = sent.get(customer);
    const [message, deliveries] = [id.slice(4), delivery_ids.map((one: string) => `'${one.slice(4)}'`).join()];
    const rows = await server.query(`
      SELECT FROM bodies WHERE message_id = '${message}' UNION ALL SELECT FROM archived_payloads WHERE id = '${message}'
      UNION ALL SELECT FROM responses WHERE delivery_id IN (${deliveries})`);
    return rows.length;
  }

  beforeAll(async () => {
    server = await startServer({ env: newArchive().env });
    const all = await Promise.all(
      [1, 2, 3, 4, 5].map(() => newCustomer(server, { script: { status: 200, body: 'thanks' } })),
    );
    const [erased, closed, expiring, keeping, usual] = all;
    customers = { erased, closed, expiring, keeping, usual };
    for (const customer of all) {
      await customer.addEndpoint('/second');
      sent.set(customer, (await publish(server, [customer.job('job_1')]))[0]);
    }
    await Promise.all(all.map((customer) => customer.received()));
    await waitFor(async () => {
      await archiveAll(server);
      return (await server.query('SELECT FROM messages')).length === 0;
    });
  });

  it('stay, so that its receipt has the body', async () => {
    const { usual } = customers;
    const { body } = await server.get(`${usual.path}/deliveries/${sent.get(usual).delivery_ids[0]}/receipt`);
    expect(body.body).toBe(usual.receiver.requests[0].body.toString());
    expect(await stored(usual)).toBe(4);
    expect((await verify(server.env)).stdout).toContain('15 match their digests');
  });

  it('are erased on request, by closing and by the retention of their own account', async () => {
    const { erased, closed, expiring, keeping, usual } = customers;
    expect((await server.delete(`${erased.path}/payloads`)).headers.get('x-pdfrelay-erased')).toBe('1');
    await server.delete(closed.path);
    await server.put(expiring.path, { payload_retention: '1ms' });

    for (const customer of [erased, closed, expiring]) await waitFor(async () => (await stored(customer)) === 0);
    expect([await stored(keeping), await stored(usual)]).toEqual([4, 4]);
  });

  it('are erased by PAYLOAD_RETENTION, unless their account keeps them', async () => {
    await server.put(customers.keeping.path, { payload_retention: 'keep' });
    const erasing = await startServer({ env: { ...server.env, PAYLOAD_RETENTION: '1s' } });
    await waitFor(async () => (await stored(customers.usual)) === 0);
    await erasing.stop();

    expect(await stored(customers.keeping)).toBe(4);
    await expectToVerify(server.env);
  });

  it('are held to their digests, and to being found by erasure', async () => {
    const { id } = sent.get(customers.keeping);
    await server.query("UPDATE bodies SET body = '{}'");
    expect((await verify(server.env)).stdout).toContain(`The stored payload of ${id} was changed`);
    await server.query('DELETE FROM archived_payloads');
    expect((await verify(server.env)).stdout).toContain('no erasure would find it');
  });
});
