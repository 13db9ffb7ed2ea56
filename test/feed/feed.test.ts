import { beforeAll, describe, expect, it } from 'vitest';
import { verifyWebhook } from '#client';
import {
  connect,
  newCustomer,
  runCli,
  spawnCli,
  startServer,
  waitFor,
  waitingFor,
  type Customer,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import { getFeed, publish, readToEnd } from './scene.js';

let server: Server;

beforeAll(async () => {
  server = await startServer();
});

async function quietCustomer(): Promise<Customer> {
  const customer = await newCustomer(server, { endpoint: false });
  await server.put(customer.path, {});
  return customer;
}

async function newKey(fields: object): Promise<{ id: string; key: string }> {
  return (await server.post('/v1/api-keys', fields)).body;
}

/** Opens one call more than an account may have. The first answer is then the refusal, and the others are open. */
async function openMostCalls(customer: Customer, key: string, signal?: AbortSignal): Promise<Promise<Response>[]> {
  const url = `${customer.api.url}${customer.path}/feed?wait=30`;
  const calls = Array.from({ length: 201 }, () => fetch(url, { headers: { authorization: `Bearer ${key}` }, signal }));
  const [first, index] = await Promise.race(calls.map(async (call, index) => [await call, index] as const));
  expect(first.status).toBe(429);
  return calls.toSpliced(index, 1);
}

describe('the feed', () => {
  it('gives each message once, with the bytes of its webhook, however it was routed and sent again', async () => {
    const [customer, other] = [await quietCustomer(), await quietCustomer()];
    const skipped = await publish(customer, 'job_skipped');
    const endpoint = await customer.addEndpoint('/a');
    await customer.addEndpoint('/b');
    await publish(other, 'job_of_another');
    const sent = await publish(
      customer,
      'job_"message":{',
      {},
      { text: 'é😀\u2028\u0000\ud800', 7: 1e-7, message: {} },
    );
    await publish(customer, 'job_skipped');
    await server.post(`${customer.path}/messages/${sent.id}/resend`, { endpoint_id: endpoint });
    await server.post(`${customer.path}/endpoints/${endpoint}/replay`, { since: '2020-01-01' });
    await server.post(`${customer.path}/endpoints/${endpoint}/test`, {});
    expect(await customer.received()).toHaveLength(5);

    const { messages } = await readToEnd(customer, { limit: 1 });

    expect(messages).toMatchObject([{ id: skipped.id }, { id: sent.id }, { data: { test: true } }]);
    const webhook = customer.receiver.requests.find(({ headers }) => headers['x-pdfrelay-message'] === sent.id)!;
    const page = await fetch(`${server.url}${customer.path}/feed`, {
      headers: { authorization: `Bearer ${server.adminKey}` },
    });
    expect(await page.text()).toContain(`{"id":"${sent.id}",${webhook.body.toString().slice(1)}`);
  });

  it.skipIf(lacks('postgres'))('misses no message that has an older id and commits later', async () => {
    const customer = await quietCustomer();
    await publish(customer, 'job_item', { batch_size: 9 }, { batch_id: 'batch_1' });
    const blocker = await connect(server.env.DATABASE_URL!);
    await blocker.query('BEGIN; LOCK TABLE batches IN EXCLUSIVE MODE');
    // Large calls queue apart from small ones, so only this one is held up.
    const items = Array.from({ length: 600 }, (_, i) =>
      customer.job(`job_${i}`, {}, i === 0 ? { batch_id: 'batch_1' } : {}),
    );
    const late = server.post('/v1/messages', items);
    await waitFor(() => waitingFor(blocker));
    const early = await publish(customer, 'job_early');
    const before = await readToEnd(customer);
    await blocker.query('COMMIT');
    const ids = (await late).body.data.map(({ id }: any) => id);

    expect(before.jobs).toEqual(['job_item', 'job_early']);
    expect(ids[0] < early.id).toBe(true);
    expect((await readToEnd(customer, { after: before.cursor, limit: 250 })).messages.map(({ id }) => id)).toEqual(ids);
  });

  it('keeps its order across spans of positions, and past those that hold only events of others', async () => {
    const [customer, other] = [await quietCustomer(), await quietCustomer()];
    const jobs: string[] = [];
    for (let call = 0; call < 9; call++) {
      const names = Array.from({ length: 1000 }, (_, i) => `job_${call}_${i}`);
      const isOurs = (i: number) => (call === 0 || call === 8) && i % 100 === 0;
      jobs.push(...names.filter((_, i) => isOurs(i)));
      await server.post(
        '/v1/messages',
        names.map((name, i) => (isOurs(i) ? customer : other).job(name)),
      );
    }

    expect((await getFeed(customer)).body.data.map(({ data }: any) => data.job_id)).toEqual(jobs);
    expect((await readToEnd(customer, { limit: 7 })).jobs).toEqual(jobs);
    expect(new Set((await readToEnd(other, { limit: 1000 })).jobs).size).toBe(9000 - jobs.length);
  });

  it('ends a page early once it holds 4 MiB, and goes on from there', async () => {
    const customer = await quietCustomer();
    const jobs = Array.from({ length: 50 }, (_, i) => `job_${i}`);
    await server.post(
      '/v1/messages',
      jobs.map((job) => customer.job(job, {}, { text: 'x'.repeat(100_000) })),
    );

    expect((await getFeed(customer, { limit: 1000 })).body.data).toHaveLength(42);
    expect((await readToEnd(customer, { limit: 1000 })).jobs).toEqual(jobs);
  });

  it('shows an erased message without its data, and starts from now if asked', async () => {
    const customer = await quietCustomer();
    const { id } = await publish(customer, 'job_1', { timestamp: '2025-01-15T10:30:02Z' });
    await server.delete(`${customer.path}/payloads`);
    const { body } = await getFeed(customer, { after: 'now' });
    await publish(customer, 'job_2');

    expect((await getFeed(customer, { limit: 1 })).body.data).toEqual([
      { id, event: 'job.completed', timestamp: '2025-01-15T10:30:02Z', data: null },
    ]);
    expect(body.data).toEqual([]);
    expect((await readToEnd(customer, { after: body.next_cursor })).jobs).toEqual(['job_2']);
  });

  it("refuses a changed cursor, another account's, and input out of range", async () => {
    const [customer, other] = [await quietCustomer(), await quietCustomer()];
    const { cursor } = await readToEnd(customer);
    const changed = [...cursor].map(
      (digit, i) => cursor.slice(0, i) + (digit === 'A' ? 'B' : 'A') + cursor.slice(i + 1),
    );

    for (const after of [...changed, `${cursor}=`, cursor.slice(0, -4), '0', '', (await readToEnd(other)).cursor]) {
      expect(await getFeed(customer, { after })).toMatchObject({ status: 400, body: { errors: [{ field: 'after' }] } });
    }
    expect((await getFeed(customer, { wait: 31 })).body.errors).toMatchObject([{ field: 'wait' }]);
    expect((await getFeed(customer, { limit: 0 })).body.errors).toMatchObject([{ field: 'limit' }]);
    expect((await server.get('/v1/accounts/acct_nobody/feed?wait=30')).status).toBe(404);
    expect((await getFeed(customer, {}, await newKey({ role: 'account', account_id: other.id }))).status).toBe(404);
    expect((await getFeed(customer, {}, await newKey({ role: 'producer' }))).status).toBe(403);
    expect((await getFeed(customer, {}, await newKey({ role: 'auditor' }))).status).toBe(200);
  });
});

describe('waiting for a message', () => {
  it('ends with an empty page and a cursor that works when none comes', async () => {
    const customer = await quietCustomer();
    const { body } = await getFeed(customer, { wait: 1 });
    await publish(customer, 'job_1');

    expect(body.data).toEqual([]);
    expect((await readToEnd(customer, { after: body.next_cursor })).jobs).toEqual(['job_1']);
  });

  it('shows nothing to a key that was revoked meanwhile, and frees the places of callers that leave', async () => {
    const customer = await quietCustomer();
    const { id, key } = await newKey({ role: 'account', account_id: customer.id });
    const leaving = new AbortController();
    const left = Promise.allSettled(await openMostCalls(customer, key, leaving.signal));
    leaving.abort();
    await left;
    await waitFor(async () => (await getFeed(customer, {}, { key })).status === 200, { timeoutMs: 20_000 });

    const calls = await openMostCalls(customer, key);
    await server.delete(`/v1/api-keys/${id}`);
    await publish(customer, 'job_1');

    expect(new Set((await Promise.all(calls)).map(({ status }) => status))).toEqual(new Set([401]));
  });

  it.skipIf(lacks('postgres'))(
    'holds no connection or turn, is woken by another process, and ends at a stop',
    async () => {
      const second = await startServer({ env: { ...server.env, ROLES: 'api', DATABASE_POOL_SIZE: '4' } });
      const [woken, stopped] = [await quietCustomer(), await quietCustomer()];
      woken.api = stopped.api = second;
      const { key } = await newKey({ role: 'account', account_id: woken.id });
      const wokenCalls = await openMostCalls(woken, key);
      const stoppedCalls = await openMostCalls(
        stopped,
        (await newKey({ role: 'account', account_id: stopped.id })).key,
      );
      const sizes = async (calls: Promise<Response>[]) =>
        new Set(await Promise.all(calls.map(async (call) => ((await (await call).json()) as any).data.length)));

      expect((await second.get(`${woken.path}/messages`, { key })).status).toBe(200);
      await server.post('/v1/messages', woken.job('job_1'));
      expect(await sizes(wokenCalls)).toEqual(new Set([1]));
      // Calls that outlasted the stop's grace would have their connections cut, and no answer.
      const [exit, stoppedSizes] = await Promise.all([second.stop(), sizes(stoppedCalls)]);
      expect([exit.code, stoppedSizes]).toEqual([0, new Set([0])]);
    },
  );
});

describe('listen --forward', () => {
  const env = () => ({ PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey });

  it('POSTs new messages, signed and in order, through a restart of the application and a rotation', async () => {
    const customer = await quietCustomer();
    const { receiver } = customer;
    await publish(customer, 'job_old');
    const listener = spawnCli(['listen', '--account', customer.id, '--forward', receiver.url], { env: env() });
    await listener.waitForOutput(/Forwarding/);

    receiver.respond([500, 200]);
    const { id } = await publish(customer, 'job_1');
    await publish(customer, 'job_2');
    const { secret } = (await server.get(`${customer.path}/secret`)).body;
    const [first, next] = await receiver.waitFor(2);
    expect(verifyWebhook(first!.body, first!.headers, secret).data).toEqual({ job_id: 'job_1' });
    expect(verifyWebhook(next!.body, next!.headers, secret, { header: 'x-pdfrelay-signature' }).data).toEqual({
      job_id: 'job_2',
    });
    expect(first!.headers).toMatchObject({ 'webhook-id': id, 'x-pdfrelay-event': 'job.completed' });
    await listener.waitForOutput(/answered 500\n.*answered 200\n/);

    await receiver.close();
    const rotated = (await server.post(`${customer.path}/secret/rotate`, { overlap_seconds: 0 })).body;
    await publish(customer, 'job_3');
    await listener.waitForOutput(/Nothing listens/);
    const restarted = await startReceiver(200, { port: receiver.port });
    const [third] = await restarted.waitFor(1);
    await restarted.close();
    expect(verifyWebhook(third!.body, third!.headers, rotated.secret).data).toEqual({ job_id: 'job_3' });
    expect((await listener.stop('SIGINT')).code).toBe(0);
  });

  it('begins with the oldest message if asked, passes over erased ones, and waits for a new account', async () => {
    const [old, unborn] = [await quietCustomer(), await newCustomer(server, { endpoint: false })];
    const erased = await publish(old, 'job_erased');
    await server.delete(`${old.path}/payloads`);
    await publish(old, 'job_kept');
    const listen = ({ id, receiver }: Customer, ...args: string[]) =>
      spawnCli(['listen', '-a', id, '--forward', receiver.url.replace('http://', ''), ...args], { env: env() });
    const [fromStart, waiting] = [listen(old, '--from-start', '--json'), listen(unborn)];
    await waiting.waitForOutput(/does not exist yet/);
    await publish(unborn, 'job_first');

    expect(await unborn.receiver.waitFor(1)).toMatchObject([{ json: { data: { job_id: 'job_first' } } }]);
    await fromStart.waitForOutput(/"answered":200/);
    expect(JSON.parse(fromStart.stdout.split('\n')[0]!)).toMatchObject({ message_id: erased.id, answered: null });
    expect(old.receiver.requests.map(({ json }) => json.data.job_id)).toEqual(['job_kept']);
    await Promise.all([fromStart.stop(), waiting.stop()]);
  });

  it.skipIf(lacks('postgres'))('loses no message that is recorded while its server is away', async () => {
    const customer = await quietCustomer();
    const away = await startServer({ env: { ...server.env, ROLES: 'api' } });
    const listener = spawnCli(['listen', '-a', customer.id, '--forward', customer.receiver.url], {
      env: { ...env(), PDFRELAY_URL: away.url },
    });
    await listener.waitForOutput(/Forwarding/);
    await away.stop();
    await listener.waitForOutput(/Trying again/);
    await publish(customer, 'job_1');
    await startServer({ env: { ...away.env, PORT: new URL(away.url).port } });

    expect(await customer.receiver.waitFor(1)).toMatchObject([{ json: { data: { job_id: 'job_1' } } }]);
    await listener.stop();
  });

  it('needs an account', async () => {
    const { receiver } = await quietCustomer();
    const { code, stderr } = await runCli(['listen', '--forward', receiver.url], { env: env() });
    expect([code, stderr]).toEqual([2, expect.stringContaining('--forward needs --account')]);
  });
});
