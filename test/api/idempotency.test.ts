import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ADMIN_KEY, connect, startServer, waitFor, type Api } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, refusal, useService, type TestAccount } from './service.js';

const service = useService();
/** Saved, and never sent to: no test here publishes to an account that has an endpoint. */
const url = 'http://127.0.0.1:9/hook';

const keyed = (idempotencyKey: string = randomUUID(), key?: string) => ({
  key,
  headers: { 'Idempotency-Key': idempotencyKey },
});
const addEndpoint = (account: TestAccount, options: object, api: Api = service.api) =>
  api.post(`${account.path}/endpoints`, { url }, options);
const endpointsOf = (account: TestAccount) => service.api.list(`${account.path}/endpoints`);

test('a repeat gets the first answer, however its key is quoted and its body is laid out', async () => {
  const account = await service.newAccount();
  const path = `${account.path}/endpoints`;
  const first = await service.api.post(path, { url, headers: { A: '1', B: '2' } }, keyed('a key'));
  const again = await service.api.post(
    `${path}/`,
    `{ "headers": {"B":"2","A":"1"}, "url":"${url}" }`,
    keyed('"a key"'),
  );

  expect([first.status, again.status, again.body]).toEqual([201, 201, first.body]);
  expect(again.headers.get('etag')).toBe(first.headers.get('etag'));
  expect([first, again].map(({ headers }) => headers.get('idempotent-replayed'))).toEqual([null, 'true']);
  expect(await endpointsOf(account)).toHaveLength(1);
});

test('calls that arrive together make one thing, and once it is made all of them get it', async () => {
  const [account, options] = [await service.newAccount(), keyed()];
  const burst = () => Promise.all(Array.from({ length: 10 }, () => addEndpoint(account, options)));
  expect((await burst()).filter(({ status }) => status !== 201 && status !== 409)).toEqual([]);
  const endpoints = await endpointsOf(account);
  expect(endpoints).toHaveLength(1);
  expect((await burst()).map(({ body }) => body)).toEqual(Array(10).fill(endpoints[0]));
});

test('another path or body is 422, and another caller has keys of its own', async () => {
  const [account, other, id] = [await service.newAccount(), await service.newAccount(), randomUUID()];
  await bodyOf(201, addEndpoint(account, keyed(id)));
  await bodyOf(422, service.api.post(`${account.path}/endpoints`, { url, description: 'other' }, keyed(id)));
  await bodyOf(422, addEndpoint(other, keyed(id)));
  await bodyOf(201, addEndpoint(account, keyed(id, (await service.newKey('account', account)).key)));
  expect([(await endpointsOf(account)).length, (await endpointsOf(other)).length]).toEqual([2, 0]);
});

test('a refusal is kept too', async () => {
  const [path, options] = [`/v1/accounts/${randomUUID()}`, keyed()];
  const first = await bodyOf(404, service.api.post(`${path}/secret/rotate`, undefined, options));
  await bodyOf(201, service.api.put(path, {}));
  expect(await bodyOf(404, service.api.post(`${path}/secret/rotate`, {}, options))).toEqual(first);
});

test('a conditional change is repeated as done, and a 412 leaves its key free', async () => {
  const [account, key] = [await service.newAccount(), randomUUID()];
  const { id, etag } = await bodyOf(201, addEndpoint(account, keyed(key)));
  const change = (ifMatch: string) =>
    service.api.patch(
      `${account.path}/endpoints/${id}`,
      { rate_limit: 9 },
      { headers: { 'Idempotency-Key': key, 'If-Match': ifMatch } },
    );

  await bodyOf(412, change('"older"'));
  const first = await bodyOf(200, change(etag));
  expect(await bodyOf(200, change(etag))).toEqual(first);
});

test('a key or body that cannot be read is refused, and leaves the key free', async () => {
  const [account, options] = [await service.newAccount(), keyed()];
  for (const key of ['', '""', 'k'.repeat(256), 'clé']) {
    expect(await refusal(addEndpoint(account, keyed(key)))).toHaveProperty('Idempotency-Key');
  }
  expect(await refusal(service.api.post(`${account.path}/endpoints`, '{"url":', options))).toHaveProperty('body');
  await bodyOf(201, addEndpoint(account, options));

  const deep = `{"url":${'['.repeat(30_000)}${']'.repeat(30_000)}}`;
  expect(await refusal(service.api.post(`${account.path}/endpoints`, deep, keyed()))).toHaveProperty('url');
  expect(await refusal(service.api.post('/v1/accounts/%00/endpoints', { url }, keyed()))).toHaveProperty('account_id');
});

test('publishing ignores the header', async () => {
  const [account, options] = [await service.newAccount(), keyed()];
  for (let call = 0; call < 2; call++) {
    const outcome = await bodyOf(202, service.api.post('/v1/messages', account.message(), options));
    expect(outcome.status).toBe('skipped');
  }
});

test("erasure removes an account's answers, and a repeat is then refused, not run again", async () => {
  const [account, other] = [await service.newAccount(), await service.newAccount()];
  const [ours, theirs, forKey] = [keyed(), keyed(), keyed()];
  const makeKey = () => service.api.post('/v1/api-keys', { role: 'account', account_id: account.id }, forKey);
  await Promise.all([addEndpoint(account, ours), addEndpoint(other, theirs), makeKey()]);

  await bodyOf(204, service.api.delete(`${account.path}/payloads?before=2025-01-01`));
  await bodyOf(201, addEndpoint(account, ours));
  await bodyOf(204, service.api.delete(`${account.path}/payloads`));
  await bodyOf(410, addEndpoint(account, ours));
  await bodyOf(410, makeKey());
  await bodyOf(201, addEndpoint(other, theirs));
  expect(await endpointsOf(account)).toHaveLength(1);
});

describe.skipIf(lacks('postgres'))('on a shared database', () => {
  const rowsOf = (account: TestAccount) =>
    service.server.query(
      `SELECT hold, call, extract(epoch FROM expires_at - now())::float AS seconds_left
       FROM idempotency_keys WHERE account_id = $1`,
      [account.id],
    );
  const expireIn = (account: TestAccount, interval: string) =>
    service.server.query('UPDATE idempotency_keys SET expires_at = now() + $2::interval WHERE account_id = $1', [
      account.id,
      interval,
    ]);

  /** Calls that change the account wait until the returned function is called. */
  async function block(account: TestAccount): Promise<() => Promise<unknown>> {
    const client = await connect(String(service.server.env.DATABASE_URL));
    await client.query('BEGIN');
    await client.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [account.id]);
    return () => client.query('ROLLBACK');
  }

  test('an answer is stored encrypted, for 24 hours', async () => {
    const [account, options] = [await service.newAccount(), keyed()];
    const first = await bodyOf(201, addEndpoint(account, options));
    const [row] = await rowsOf(account);
    expect(row.call.includes(first.id)).toBe(false);
    expect(row.seconds_left / 3600).toBeCloseTo(24, 1);

    await expireIn(account, '0 seconds');
    expect((await bodyOf(201, addEndpoint(account, options))).id).not.toBe(first.id);
  });

  test('a 5xx is not kept', async () => {
    const [account, options] = [await service.newAccount(), keyed()];
    await service.server.query(`ALTER TABLE endpoints ADD CONSTRAINT refuse CHECK (account_id <> '${account.id}')`);
    await bodyOf(500, addEndpoint(account, options, service.server));
    await service.server.query('ALTER TABLE endpoints DROP CONSTRAINT refuse');
    await bodyOf(201, addEndpoint(account, options));
  });

  test('an answer that cannot be stored at once is still given, and is stored later', async () => {
    const [account, options] = [await service.newAccount(), keyed()];
    await service.server.query('ALTER TABLE idempotency_keys ADD CONSTRAINT refuse CHECK (hold IS NOT NULL) NOT VALID');
    const first = await bodyOf(201, addEndpoint(account, options));
    await bodyOf(409, addEndpoint(account, options));
    await service.server.query('ALTER TABLE idempotency_keys DROP CONSTRAINT refuse');
    expect(await waitFor(() => bodyOf(201, addEndpoint(account, options)))).toEqual(first);
  });

  test('a call whose caller has gone is finished, and its repeat gets the answer', async () => {
    const [account, options] = [await service.newAccount(), keyed()];
    const [unblock, caller] = [await block(account), new AbortController()];
    const lost = fetch(`${service.server.url}${account.path}/endpoints`, {
      method: 'POST',
      headers: { ...options.headers, authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify({ url }),
      signal: caller.signal,
    });
    await waitFor(async () => (await rowsOf(account)).length === 1);
    caller.abort();
    await expect(lost).rejects.toThrow();

    const during = await addEndpoint(account, options);
    expect([during.status, during.headers.get('retry-after')]).toEqual([409, '1']);
    await bodyOf(422, service.api.post(`${account.path}/endpoints`, { url, enabled: false }, options));
    await unblock();
    expect([await waitFor(() => bodyOf(201, addEndpoint(account, options)))]).toEqual(await endpointsOf(account));
  });

  test('another process shares answers, keeps its hold while it lives, and loses it when it dies', async () => {
    const [account, answered, expired] = await Promise.all([1, 2, 3].map(() => service.newAccount()));
    const [options, shared] = [keyed(), keyed()];
    await addEndpoint(expired, keyed());
    await expireIn(expired, '0 seconds');
    const first = await bodyOf(201, addEndpoint(answered, shared));

    const second = await startServer({ env: { ...service.server.env, ROLES: 'api' } });
    expect(await bodyOf(201, addEndpoint(answered, shared, second))).toEqual(first);
    await waitFor(async () => (await rowsOf(expired)).length === 0, { what: 'the expired answer to be deleted' });

    const unblock = await block(account);
    const running = addEndpoint(account, options, second).catch(() => 'no answer');
    await waitFor(async () => (await rowsOf(account)).length === 1);
    await expireIn(account, '10 seconds');
    await waitFor(async () => (await rowsOf(account))[0].seconds_left > 10, { what: 'the hold to be renewed' });
    await bodyOf(409, addEndpoint(account, options));

    await second.stop('SIGKILL');
    expect(await running).toBe('no answer');
    await unblock();
    expect((await rowsOf(account))[0].seconds_left).toBeLessThanOrEqual(20);
    await expireIn(account, '0 seconds');
    await bodyOf(201, addEndpoint(account, options));
    expect(await endpointsOf(account)).toHaveLength(1);
  });
});
