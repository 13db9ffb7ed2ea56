import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DocumentedApi } from '../api/documented-api.js';
import { bodyOf, receiverThatAnswers, useService, type TestAccount } from '../api/service.js';
import {
  Child,
  connect,
  REPOSITORY,
  runCli,
  scrape,
  startServer,
  temporaryFolder,
  TEST_ENV,
  waitFor,
  waitingFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { PUBLIC_KEY } from './scene.js';
import { rejectRecords, storedText } from './stored-text.js';

describe.skipIf(lacks('postgres'))('closing an account', () => {
  const service = useService({ RETRY_SCHEDULE: '1h', REQUEST_TIMEOUT: '10m' });
  const close = (account: TestAccount) => bodyOf(204, service.api.delete(account.path));
  const read = (path: string) => bodyOf(200, service.api.get(path));

  async function bodiesOf({ id }: TestAccount): Promise<number> {
    const text = 'SELECT FROM bodies JOIN messages ON id = message_id WHERE account_id = $1';
    return (await service.server.query(text, [id])).length;
  }

  /** Saves waiting out the minute in which a message could still arrive. */
  async function skipTheMinute({ id }: TestAccount): Promise<void> {
    const text = `UPDATE closings SET closed_at = closed_at - interval '1 minute' WHERE account_id = $1 RETURNING 1`;
    await waitFor(async () => (await service.server.query(text, [id])).length > 0);
  }

  async function erased(account: TestAccount): Promise<void> {
    await skipTheMinute(account);
    await waitFor(async () => (await read(account.path)).erased_at);
  }

  /** Holds a lock until the function that it gives is called. `waiters` counts those who wait for it. */
  async function holdLock(text: string, values: unknown[] = []) {
    const client = await connect(service.server.env.DATABASE_URL!);
    await client.query('BEGIN');
    await client.query(text, values);
    return { waiters: () => waitingFor(client), release: () => client.query('COMMIT') };
  }

  /** An account with something of every kind, each marked with `tag`. Gives those marks. */
  async function populate(tag: string) {
    const { api } = service;
    const marks: string[] = [];
    const mark = (what: string): string => marks[marks.push(`${tag}-${what}`) - 1];
    const headers = (key: string) => ({ headers: { 'Idempotency-Key': `${tag} ${key}` } });
    const account = await service.newAccount({
      name: mark('first-name'),
      secret: mark('the-first-secret'),
      public_key_signatures: true,
    });
    await bodyOf(200, api.put(account.path, { name: mark('second-name') }));
    await bodyOf(200, api.post(`${account.path}/secret/rotate`, { secret: mark('the-second-secret') }, headers('a')));
    const newKey = { role: 'account', account_id: account.id, name: mark('key-name') };
    const key = await bodyOf(201, api.post('/v1/api-keys', newKey, headers('b')));
    const link = await bodyOf(201, api.post(`${account.path}/dashboard-links`, { name: mark('link-name') }));
    const revoked = await bodyOf(201, api.post(`${account.path}/dashboard-links`, { name: mark('revoked-name') }));
    await bodyOf(204, api.delete(`/v1/api-keys/${revoked.id}`));
    marks.push(key.key);

    const body = mark('response');
    const { origin } = await receiverThatAnswers(({ path }) => ({ status: path.endsWith('down') ? 500 : 200, body }));
    const endpoint = await account.addEndpoint(200, {
      url: `${origin}/${mark('first-url')}`,
      description: mark('description'),
      headers: { 'X-Token': mark('header') },
    });
    await bodyOf(200, api.patch(endpoint.path, { url: `${origin}/${mark('url-down')}` }));
    const deleted = await account.addEndpoint(200, { url: `${origin}/${mark('deleted-url')}` });
    await bodyOf(204, api.delete(deleted.path));
    const auth = { type: 'oauth2', token_url: `${origin}/${mark('token-url')}`, client_id: mark('client-id') };
    const guarded = await account.addEndpoint(200, {
      event_types: [],
      auth: { ...auth, client_secret: mark('client-secret') },
      secret: mark('first-endpoint-secret'),
    });
    await bodyOf(
      200,
      api.post(`${guarded.path}/secret/rotate`, { secret: mark('second-endpoint-secret') }, headers('c')),
    );

    const publish = (what: string, fields: object = {}, data: object = {}) =>
      account.publish({ data: { job_id: `job_${marks.length}`, file: mark(what), ...data }, ...fields });
    await publish('waiting-payload');
    await publish('own-url-payload', { webhook_url: `${origin}/${mark('own-url-down')}` });
    await publish('item-payload', { webhook_url: `${origin}/${mark('batch-url')}`, batch_size: 2 }, { batch_id: 'b1' });
    await publish('skipped-payload', { webhook_url: 'ftp://127.0.0.1/' });
    await rejectRecords(service.server, { [account.id]: mark('rejected-record') });
    await account.deliveries('status=retrying', 2);
    await account.deliveries('status=pending', 0);
    return { account, marks, key, link, revoked, origin };
  }

  test('cancels what is due, ends its keys, and leaves nothing of it in any table, but all of another', async () => {
    const [gone, kept] = [await populate('gone'), await populate('kept')];
    const { account, key, link, revoked } = gone;
    const names = async () =>
      (await read(`/v1/audit/actors?ids=${key.id},${link.id},${revoked.id}`)).data.map(({ name }: any) => name);
    const before = await storedText(service.server);
    expect(gone.marks.filter((mark) => !before.includes(mark))).toEqual([]);
    expect(JSON.stringify(await account.events())).not.toContain('gone-');
    expect(await names()).toEqual(['gone-key-name', 'gone-link-name', 'gone-revoked-name']);
    await bodyOf(200, service.api.get('/v1/me', { key: key.key }));

    const admin = await service.newKey('admin');
    await bodyOf(204, service.api.delete(account.path, { key: admin.key }));

    for (const each of [key.key, link.token]) await bodyOf(401, service.api.get('/v1/me', { key: each }));
    expect(await read(account.path)).toMatchObject({ name: null, closed_at: expect.any(String), erased_at: null });
    expect(await names()).toEqual([null, null, null]);
    const cancelled = { data: { reason: 'account_closed' } };
    expect(await account.events('type=DeliveryCancelled')).toMatchObject([cancelled, cancelled]);
    expect(await account.events('type=AccountClosed')).toMatchObject([{ actor: admin.id }]);

    const data = { job_id: 'job_late', batch_id: 'b1', file: 'gone-late-payload' };
    const late = await account.publish({ data, batch_size: 2, webhook_url: `${gone.origin}/gone-late-url` });
    expect(late).toMatchObject({ status: 'skipped', reason: 'account_closed' });
    await rejectRecords(service.server, { [account.id]: 'gone-late-record' });

    const after = await storedText(service.server);
    expect([...gone.marks, 'gone-'].filter((mark) => after.includes(mark))).toEqual([]);
    expect(kept.marks.filter((mark) => !after.includes(mark))).toEqual([]);
    const withKeyPairs = 'SELECT id FROM accounts WHERE coalesce(signing_key, previous_signing_key) IS NOT NULL';
    expect(await service.server.query(withKeyPairs)).toEqual([{ id: kept.account.id }]);
    await kept.account.deliveries('status=retrying', 2);
  });

  test('can be repeated, but not undone or worked round', async () => {
    const { api } = service;
    const account = await service.newAccount({ name: 'Left Ltd', payload_retention: 'keep' });
    const endpoint = await account.addEndpoint();
    await bodyOf(200, api.post(`${account.path}/pause`, { until: '2999-01-01' }));
    await Promise.all([close(account), close(account)]);
    const [closed, events] = [await read(account.path), await account.events()];

    await close(account);
    for (const call of [
      api.put(account.path, {}),
      api.put(account.path, { name: 'Back Ltd' }),
      api.get(`${account.path}/secret`),
      api.get(`${account.path}/public-key`),
      api.post(`${account.path}/secret/rotate`),
      api.post(`${account.path}/endpoints`, { url: endpoint.receiver.url }),
      api.post(`${account.path}/dashboard-links`),
      api.post(`${account.path}/pause`),
      api.post('/v1/api-keys', { role: 'account', account_id: account.id }),
    ]) {
      expect((await bodyOf(409, call)).detail).toContain(`was closed at ${closed.closed_at}`);
    }
    await bodyOf(404, api.patch(endpoint.path, { enabled: true }));
    await bodyOf(404, api.delete('/v1/accounts/acct_never'));

    expect(closed).toMatchObject({ paused: false, payload_retention: null });
    expect([await read(account.path), await account.events()]).toEqual([closed, events]);
  });

  test('waits for an attempt in flight, however old its message, and then erases its response too', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint('hang');
    const { delivery_ids } = await account.publish();
    const [request] = await receiver.waitFor(1);
    await close(account);

    // The message is now older than all that a later pass would look at for its own sake.
    const move = `UPDATE closings SET closed_at = closed_at + interval '1 hour' WHERE account_id = $1 RETURNING pass_at`;
    const [{ pass_at }] = await service.server.query(move, [account.id]);
    const passed = 'SELECT FROM closings WHERE account_id = $1 AND pass_at > $2';
    await waitFor(async () => (await service.server.query(passed, [account.id, pass_at])).length > 0);
    expect(await bodiesOf(account)).toBe(1);
    request.answer({ status: 500, body: 'late-response' });
    await waitFor(async () => (await bodiesOf(account)) === 0);

    const delivery = await account.delivery(delivery_ids[0], { status: 'cancelled', next_attempt_at: null });
    expect(delivery.attempts).toMatchObject([{ status_code: 500, response_body: null }]);
    await service.server.query(`UPDATE closings SET closed_at = closed_at - interval '1 hour' WHERE account_id = $1`, [
      account.id,
    ]);
  });

  test('catches a message whose transaction saw the account open, and committed after it was closed', async () => {
    const account = await service.newAccount();
    const receiver = await receiverThatAnswers(200);
    await bodyOf(200, service.api.post(`${account.path}/pause`));
    const lock = await holdLock('LOCK TABLE batches IN EXCLUSIVE MODE');
    const item = { data: { job_id: 'job_1', batch_id: 'b1' }, batch_size: 2, webhook_url: receiver.url };
    const racing = account.publish(item);
    await waitFor(lock.waiters);
    await close(account);
    await lock.release();
    const { status, delivery_ids } = await racing;
    expect(status).toBe('accepted');

    await erased(account);
    await account.delivery(delivery_ids[0], { status: 'cancelled' });
    expect([await bodiesOf(account), receiver.requests.length]).toEqual([0, 0]);
    expect(await account.events('type=AccountErased')).toMatchObject([{ actor: 'system' }]);
  });

  test('of a large account is finished by another process if the first is killed half-way', async () => {
    const account = await service.newAccount();
    const { receiver } = await account.addEndpoint();
    await bodyOf(200, service.api.post(`${account.path}/pause`));
    const [oldest] = await account.publishMany(600);
    await account.publishMany(600);
    const lock = await holdLock('SELECT FROM bodies WHERE message_id = $1 FOR UPDATE', [oldest.id.slice(-32)]);
    const call = service.api.delete(account.path).catch(() => undefined);
    await waitFor(lock.waiters);
    expect(await bodiesOf(account)).toBe(200);
    expect((await scrape(service.server)).closing_age_seconds).toBeGreaterThan(0);
    await service.server.stop('SIGKILL');
    await Promise.all([call, lock.release()]);

    service.server = await startServer({ env: service.server.env });
    service.api = await DocumentedApi.connect(service.server.url);
    await erased(account);
    expect([await bodiesOf(account), receiver.requests.length]).toEqual([0, 0]);
    expect(await service.api.list(`${account.path}/deliveries?status=cancelled`)).toHaveLength(1200);
  });

  test('works as the runbook describes offboarding', async () => {
    const [, script] = /^#+ Offboarding.*?```sh\n(.*?)```/ms.exec(
      readFileSync(join(REPOSITORY, 'docs/runbook.md'), 'utf8'),
    )!;
    const account = await service.newAccount({ name: 'Offboarded Ltd' });
    await account.addEndpoint(500);
    await account.publish();
    const cwd = temporaryFolder('offboarding');
    const command = `pdfrelay-webhooks() { "${process.execPath}" "${REPOSITORY}/bin/pdfrelay-webhooks.js" "$@"; }`;
    const given = { ACCOUNT: account.id, PUBLIC_KEY, PDFRELAY_URL: service.server.url };
    const env = { PATH: process.env.PATH, PDFRELAY_API_KEY: service.server.adminKey, ...given };
    const shell = new Child('bash', ['-eu', '-c', `${command}\n${script}`], { cwd, env, detached: true });
    await skipTheMinute(account);

    const { code, stdout, stderr } = await shell.exited;
    expect(code, stderr).toBe(0);
    expect(stdout).toContain('Offboarded Ltd');
    const proof = readFileSync(join(cwd, `${account.id}.jsonl`), 'utf8');
    for (const type of ['AccountClosed', 'DeliveryCancelled', 'PayloadsErased', 'AccountErased']) {
      expect(proof).toContain(type);
    }
    expect(proof + (await storedText(service.server))).not.toContain('Offboarded Ltd');
  });

  test('a digest in history is of the salt and the name, and a stored name that does not match it is not given', async () => {
    const newKey = () => bodyOf(201, service.api.post('/v1/api-keys', { role: 'support', name: 'Zoë' }));
    const dataOf = async ({ id }: any) => (await service.api.list(`/v1/audit/events?stream=${id}`))[0].data;
    const [key, namesake] = [await newKey(), await newKey()];
    const { name, name_sha256 } = await dataOf(key);
    const change = `UPDATE history_names SET name = 'Someone else' WHERE name_sha256 = $1 RETURNING salt`;
    const [{ salt }] = await service.server.query(change, [name_sha256]);

    expect([name, name_sha256]).toEqual([null, createHash('sha256').update(`${salt}Zoë`).digest('hex')]);
    expect((await dataOf(namesake)).name_sha256).not.toBe(name_sha256);
    expect((await read(`/v1/audit/actors?ids=${key.id},${namesake.id}`)).data).toMatchObject([
      { name: null },
      { name: 'Zoë' },
    ]);
    // `audit verify` would report the changed name.
    await service.server.query(`UPDATE history_names SET name = 'Zoë' WHERE name_sha256 = $1`, [name_sha256]);
  });

  test('leaves nothing for `audit verify`, `rebuild` or `reencrypt` to find fault with', async () => {
    const { env } = service.server;
    await service.server.stop();
    const keys = {
      ENCRYPTION_KEY: Buffer.alloc(32, 9).toString('base64'),
      ENCRYPTION_KEY_FALLBACK: TEST_ENV.ENCRYPTION_KEY,
    };
    for (const args of [['audit', 'verify'], ['rebuild'], ['reencrypt']]) {
      const { code, stdout, stderr } = await runCli(args, { env: { ...env, ...keys } });
      expect(code, stdout + stderr).toBe(0);
    }
    expect(await storedText(service.server)).not.toContain('gone-');
  });
});
