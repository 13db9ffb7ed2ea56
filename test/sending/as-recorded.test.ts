import { createHmac } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { newCustomer, scrape, startServer, waitFor, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

let server: Server;

/** Publishes a job, and gives its delivery once that has the status. */
async function deliver(customer: Customer, jobId: string, status = 'succeeded', fields = {}): Promise<any> {
  const { body } = await server.post('/v1/messages', customer.job(jobId, fields));
  return waitFor(async () => {
    const delivery = (await server.get(`${customer.path}/deliveries/${body.delivery_ids[0]}`)).body;
    return delivery.status === status && delivery;
  });
}

describe.skipIf(lacks('postgres'))('with the default settings', () => {
  beforeAll(async () => {
    server = await startServer();
  });

  it('a delivery to a lane with nothing waiting is leased by the transaction that records it', async () => {
    const customer = await newCustomer(server);
    await deliver(customer, 'job_first');
    customer.receiver.respond('hang');
    await server.post('/v1/messages', customer.job('job_second'));
    const [, request] = await customer.receiver.waitFor(2);

    const rows = await server.query(
      `SELECT d.xmin = e.xmin AS by_intake, lease_token IS NOT NULL AS leased
       FROM open_deliveries AS d, events AS e WHERE d.id = $1 AND e.stream = $2`,
      [String(request.headers['webhook-id']).slice(4), request.headers['webhook-id']],
    );
    expect(rows).toEqual([{ by_intake: true, leased: true }]);
    request.answer(200);
  });

  it('what intake and the dispatcher remember never outlives a change of secret, URL or endpoints', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const endpoint = await customer.addEndpoint('/old');
    const { requests } = customer.receiver;
    /** Waits until a delivery is again sent from memory, so that the next change meets full caches. */
    const warmUp = async (name: string) => {
      for (let i = 0; ; i++) {
        customer.receiver.respond('hang');
        const count = requests.length;
        await server.post('/v1/messages', customer.job(`${name}_${i}`));
        const request = (await customer.receiver.waitFor(count + 1))[count];
        const born = await server.query(`SELECT FROM open_deliveries WHERE id = $1 AND state = 'leased'`, [
          String(request.headers['webhook-id']).slice(4),
        ]);
        customer.receiver.respond(200);
        request.answer(200);
        if (born.length > 0) return;
      }
    };

    await warmUp('before_rotation');
    const { secret } = (await server.post(`${customer.path}/secret/rotate`, { overlap_seconds: 0 })).body;
    await deliver(customer, 'job_rotated');
    const { headers, body } = requests.at(-1)!;
    expect(headers['x-pdfrelay-signature']).toBe(createHmac('sha256', secret).update(body).digest('hex'));

    await warmUp('before_move');
    await server.patch(`${customer.path}/endpoints/${endpoint}`, { url: `${customer.receiver.origin}/new` });
    expect((await deliver(customer, 'job_moved')).url).toMatch(/\/new$/);
    expect(requests.at(-1)!.path).toBe('/new');

    await warmUp('before_adding');
    await customer.addEndpoint('/second');
    expect((await server.post('/v1/messages', customer.job('job_both'))).body.delivery_ids).toHaveLength(2);
  });

  it('a kept connection that dies costs no retry: the attempt is free, and the next follows on a new one', async () => {
    const customer = await newCustomer(server, { script: [{ status: 200, headers: { 'Keep-Alive': 'timeout=60' } }] });
    await deliver(customer, 'job_first');
    customer.receiver.respond(({ headers }) => (headers['x-pdfrelay-attempt'] === '1' ? 'reset' : 200));

    const { attempts } = await deliver(customer, 'job_second');

    expect(attempts).toMatchObject([
      { outcome: 'failed', error: 'connection_reset', free: true },
      { outcome: 'succeeded' },
    ]);
    expect(attempts[1]).not.toHaveProperty('free');
    expect((await scrape(server))['attempts_total{result="connection_reset"}']).toBe(0);
  });

  it('a manual retry of a finished delivery can be cancelled while it is still due', async () => {
    const customer = await newCustomer(server, { endpoint: false, script: 500 });
    const endpoint = await customer.addEndpoint();
    const { delivery_id } = (await server.post(`${customer.path}/endpoints/${endpoint}/test`)).body;
    const path = `${customer.path}/deliveries/${delivery_id}`;
    await waitFor(async () => (await server.get(path)).body.status === 'failed');
    // A secret that does not decrypt keeps the retry waiting.
    await server.query(`UPDATE accounts SET secret = 'damaged', version = version + 1 WHERE id = $1`, [customer.id]);
    await server.post(`${path}/retry`);
    await waitFor(async () => (await server.get(path)).body.waiting_reason);

    const { status, body } = await server.post(`${path}/cancel`);

    expect([status, body]).toMatchObject([202, { status: 'failed', retry_requested_at: null, waiting_reason: null }]);
    expect((await server.post(`${path}/cancel`)).status).toBe(409);
  });

  it("auditors and support see no user name or query value in a delivery's URLs", async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const url = `${customer.receiver.origin.replace('//', '//API_KEY:@')}/in?token=abc`;
    await server.post('/v1/messages', customer.job('job_creates_account'));
    await server.post(`${customer.path}/endpoints`, { url });
    const ids = [
      (await deliver(customer, 'job_1')).id,
      (await deliver(customer, 'job_2', 'succeeded', { webhook_url: url })).id,
    ];
    const urlsFor = async (role: string): Promise<string[]> => {
      const { key } = (await server.post('/v1/api-keys', { role })).body;
      const get = async (path: string) => (await server.get(`${customer.path}/deliveries${path}`, { key })).body;
      const details = await Promise.all(ids.map((id) => get(`/${id}`)));
      return [...(await get('')).data, ...details, ...details.flatMap(({ attempts }) => attempts)].map(
        ({ url }) => url,
      );
    };

    const masked = customer.receiver.origin;
    for (const role of ['auditor', 'support']) expect(await urlsFor(role)).toEqual(Array(6).fill(masked));
    expect(await urlsFor('admin')).toEqual(Array(6).fill(new URL(url).href));
  });

  it('staff see no answer, since a receiver may echo the credentials of the request', async () => {
    const customer = await newCustomer(server, { script: { status: 200, body: 'no route /hook/T0KEN' } });
    const { id } = await deliver(customer, 'job_1');
    const answerFor = async (role: string) => {
      const { key } = (await server.post('/v1/api-keys', { role })).body;
      return (await server.get(`${customer.path}/deliveries/${id}`, { key })).body.attempts[0].response_body;
    };

    expect(await Promise.all(['auditor', 'support', 'admin'].map(answerFor))).toEqual([
      null,
      null,
      'no route /hook/T0KEN',
    ]);
  });

  it('webhookUrl counts, and an ID is ignored with a warning in the outcome, the message and a metric', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const fields = { webhookUrl: customer.receiver.origin, ID: 'ignored' };
    const { body } = await server.post('/v1/messages', customer.job('job_1', fields));

    const warnings = [{ field: 'ID', message: expect.stringContaining('was ignored') }];
    expect(body).toMatchObject({ status: 'accepted', warnings });
    expect((await server.get(`${customer.path}/messages/${body.id}`)).body.warnings).toEqual(warnings);
    expect((await scrape(server))['message_warnings_total{source="http"}']).toBe(1);
    expect(await customer.receivedJobs()).toEqual(['job_1']);
  });

  it('a message cannot create the account "." or "..", but reaches one that exists', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    await server.put(customer.path, {});
    await server.query(`UPDATE accounts SET id = '..' WHERE id = $1`, [customer.id]);

    const { body } = await server.post(
      '/v1/messages',
      ['.', '..'].map((account_id) => customer.job('job_1', { account_id })),
    );

    expect(body.data).toMatchObject([{ status: 'rejected', errors: [{ field: 'account_id' }] }, { status: 'skipped' }]);
  });
});
