import { beforeAll, describe, expect, it } from 'vitest';
import { createDatabase, newCustomer, runCli, sql, startServer, TEST_ENV, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('postgres'))('stored values', () => {
  let server: Server;
  beforeAll(async () => {
    server = await startServer();
  });

  it("keeps an endpoint's URLs sealed, and erases them once it is deleted", async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const endpoint = await customer.addEndpoint('/hook?token=opensesame');
    const [id] = (await server.post('/v1/messages', customer.job('job_1'))).body.delivery_ids;
    await customer.received();
    const shownUrl = async () => (await server.get(`${customer.path}/deliveries/${id}`)).body.attempts[0].url;
    const stored = () => server.query('SELECT url FROM endpoint_urls WHERE endpoint_id = $1', [endpoint.slice(3)]);
    await server.delete(`${customer.path}/payloads`);
    await server.delete(`${customer.path}/endpoints/${endpoint}`);
    expect(await shownUrl()).toBe(`${customer.receiver.origin}/hook?token=opensesame`);
    expect((await stored()).map(({ url }) => url.includes('opensesame'))).toEqual([false]);

    await server.delete(`${customer.path}/payloads`);
    expect(await shownUrl()).toBe(customer.receiver.origin);
    expect(await stored()).toEqual([]);
    expect((await server.list(`/v1/audit/events?stream=${endpoint}`)).at(-1).type).toBe('EndpointUrlsErased');
  });

  it('lets a secret, URL and headers that no longer decrypt be given again, and then delivers', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const endpoint = await customer.addEndpoint('/hook', { headers: { 'X-Token': 'a' } });
    await server.query(`UPDATE accounts SET secret = 'damaged' WHERE id = $1`, [customer.id]);
    await server.query(`UPDATE endpoints SET url = 'damaged', headers = 'damaged' WHERE account_id = $1`, [
      customer.id,
    ]);
    expect(await server.list(`${customer.path}/endpoints`)).toHaveLength(1);

    await server.post(`${customer.path}/secret/rotate`, { secret: 'the-customers-own-secret', overlap_seconds: 0 });
    await server.patch(`${customer.path}/endpoints/${endpoint}`, { url: customer.receiver.url, headers: {} });
    await server.post('/v1/messages', customer.job('job_1'));
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('goes on sending for others when a stored body is not text', async () => {
    const [damaged, healthy] = [await newCustomer(server, { script: 500 }), await newCustomer(server)];
    const { id, delivery_ids } = (await server.post('/v1/messages', damaged.job('job_1'))).body;
    await damaged.receiver.waitFor(1);
    await server.query(`UPDATE bodies SET body = '\\x22ff22' WHERE message_id = $1`, [id.slice(4)]);
    await server.post(`${damaged.path}/deliveries/${delivery_ids[0]}/retry`);
    await damaged.receiver.waitFor(2);
    await server.post('/v1/messages', healthy.job('job_2'));
    expect(await healthy.receivedJobs()).toEqual(['job_2']);
  });

  it('refuses to start on a database that cannot hold all text', async () => {
    const { name, url } = await createDatabase();
    await sql(process.env.TEST_DATABASE_URL!, `DROP DATABASE ${name}`);
    await sql(process.env.TEST_DATABASE_URL!, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'`);
    const { code, stderr } = await runCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL: url } });
    expect([code, stderr]).toEqual([1, expect.stringContaining('encoding UTF8, not LATIN1')]);
  });
});
