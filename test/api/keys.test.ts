import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ADMIN_KEY, startServer, waitFor, waitingFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, receiverThatAnswers, refusal, useService } from './service.js';

const service = useService({ PUBLIC_URL: 'https://webhooks.test/', LOG_LEVEL: 'trace' });
const me = (key: string) => service.api.get('/v1/me', { key });

describe('keys', () => {
  test('a key is shown once, works at once, and stops at once where it is revoked', async () => {
    const { id, key } = await bodyOf(201, service.api.post('/v1/api-keys', { role: 'auditor', name: 'Year end' }));
    expect(await bodyOf(200, me(key))).toEqual({
      id,
      kind: 'key',
      access: 'full',
      role: 'auditor',
      name: 'Year end',
      account_id: null,
      expires_at: null,
    });
    const listed = await service.api.list('/v1/api-keys');
    expect(listed).toContainEqual(expect.objectContaining({ id }));
    expect(JSON.stringify(listed)).not.toContain(key);

    await bodyOf(204, service.api.delete(`/v1/api-keys/${id}`));
    await bodyOf(401, me(key));
    await bodyOf(404, service.api.delete(`/v1/api-keys/${id}`));
    const { id: actor } = await bodyOf(200, me(ADMIN_KEY));
    expect(await service.api.list(`/v1/audit/events?stream=${id}`)).toMatchObject([
      { type: 'ApiKeyCreated', actor, data: { role: 'auditor', name: null, name_sha256: expect.any(String) } },
      { type: 'ApiKeyRevoked', actor },
    ]);
  });

  test('the scheme may be in any case, and a key without it is told what to send', async () => {
    const withHeader = (authorization: string) => service.api.get('/v1/me', { key: null, headers: { authorization } });
    await bodyOf(200, withHeader(`bearer ${ADMIN_KEY}`));
    const { status, body, headers } = await withHeader(ADMIN_KEY);
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
    expect(body.detail).toContain('Authorization: Bearer');
  });

  test('account_id goes with the role account and with no other, and must exist', async () => {
    const { id } = await service.newAccount();
    for (const body of [
      { role: 'account' },
      { role: 'support', account_id: id },
      { role: 'account', account_id: 'x' },
    ]) {
      expect(Object.keys(await refusal(service.api.post('/v1/api-keys', body)))).toEqual(['account_id']);
    }
  });

  test('the key from the environment cannot be revoked by a call', async () => {
    const { id } = await bodyOf(200, me(ADMIN_KEY));
    expect((await bodyOf(409, service.api.delete(`/v1/api-keys/${id}`))).detail).toContain('ADMIN_API_KEY');
  });
});

describe('dashboard links', () => {
  test('a link is an account key in a fragment, names its holder in history, and cannot make links', async () => {
    const account = await service.newAccount();
    const link = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, { name: 'user 17' }));
    const key = link.token;

    expect(link.url).toBe(`https://webhooks.test/#token=${key}`);
    expect(await bodyOf(200, me(key))).toMatchObject({ role: 'account', expires_at: link.expires_at });
    await bodyOf(403, service.api.post(`${account.path}/dashboard-links`, {}, { key }));
    await bodyOf(200, service.api.post(`${account.path}/secret/rotate`, {}, { key }));
    expect((await account.events()).slice(1)).toMatchObject([
      { type: 'DashboardLinkCreated', stream: link.id, data: { name: null } },
      { type: 'SecretRotated', actor: link.id },
    ]);
    expect((await service.api.get(`/v1/audit/actors?ids=${link.id}`)).body.data).toMatchObject([{ name: 'user 17' }]);
  });

  test('a link stops working when it expires, and leaves the list', async () => {
    const account = await service.newAccount();
    const link = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, { expires_in_seconds: 1 }));
    await waitFor(async () => (await me(link.token)).status === 401);
    expect(await service.api.list(`/v1/api-keys?account_id=${account.id}`)).toEqual([]);
  });

  test('links do not outlive the key that made them, even those made while it is being revoked', async () => {
    const account = await service.newAccount();
    const { id, key } = await service.newKey('account', account);
    const makeLink = () => service.api.post(`${account.path}/dashboard-links`, {}, { key });
    const first = await makeLink();
    const [, ...racing] = await Promise.all([
      service.api.delete(`/v1/api-keys/${id}`),
      ...Array.from({ length: 8 }, makeLink),
    ]);

    expect(first.status).toBe(201);
    for (const { status, body } of [first, ...racing]) {
      expect(status === 201 ? (await me(body.token)).status : status).toBe(401);
    }
  });
});

describe.skipIf(lacks('postgres'))('on a shared database', () => {
  /** Runs a statement in a transaction that stays open, and so keeps its locks, until `commit`. */
  async function holdOpen(text: string, values: unknown[] = []) {
    const client = new pg.Client(service.server.env.DATABASE_URL);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query('BEGIN');
    await client.query(text, values);
    return { waiting: () => waitingFor(client), commit: () => client.query('COMMIT') };
  }

  test('a key that is revoked after it was let in cannot make a successor', async () => {
    const { id, key } = await service.newKey('admin');
    // Until this commits the key is still found, so only the check made while issuing can refuse it.
    const revocation = await holdOpen('DELETE FROM api_keys WHERE id = $1', [id.replace('key_', '')]);
    let answered = false;
    const successor = service.api.post('/v1/api-keys', { role: 'admin' }, { key }).finally(() => (answered = true));
    await waitFor(async () => answered || (await revocation.waiting()) > 0);
    await revocation.commit();

    expect(await bodyOf(401, successor)).toMatchObject({ detail: 'This key has been revoked.' });
  });

  test('a key is looked up while slow lists hold every connection that lists may have', async () => {
    const { key } = await service.newKey('auditor');
    // One key's calls to a route would run one at a time.
    const readers = await Promise.all(Array.from({ length: 30 }, () => service.newKey('auditor')));
    const lock = await holdOpen('LOCK TABLE rejected_messages');
    const lists = readers.map(({ key }) => bodyOf(200, service.api.get('/v1/rejected-messages', { key })));
    await waitFor(async () => (await lock.waiting()) > 1);

    await bodyOf(200, me(key));
    await lock.commit();
    await Promise.all(lists);
  });

  test('a key revoked in one process stops working in another', async () => {
    const other = await startServer({ env: { ...service.server.env, ROLES: 'api' } });
    const { id, key } = await service.newKey('admin');
    await bodyOf(200, other.get('/v1/me', { key }));

    await bodyOf(204, service.api.delete(`/v1/api-keys/${id}`));
    // Only a lower bound is waited out, so a slow machine cannot fail this.
    await new Promise((resolve) => setTimeout(resolve, 2500));
    await bodyOf(401, other.get('/v1/me', { key }));
    expect((await other.get('/v1/me')).body).toEqual((await me(ADMIN_KEY)).body);
    await other.stop();
  });

  test('no secret, key, header value or password can be read in the log, the events or any table', async () => {
    const { api, server } = service;
    const imported = 'imported-secret-0123456789';
    const account = await service.newAccount({ secret: imported });
    const { secret } = await bodyOf(200, api.post(`${account.path}/secret/rotate`));
    const { key } = await service.newKey('account', account);
    const { token } = await bodyOf(201, api.post(`${account.path}/dashboard-links`, {}, { key }));
    const receiver = await receiverThatAnswers(500);
    const withPassword = (password: string) => `${receiver.url.replace('//', `//shop:${password}@`)}?token=path-token`;
    const endpoint = { url: withPassword('endpoint-password'), headers: { 'X-Token': 'header-value' } };
    await bodyOf(201, api.post(`${account.path}/endpoints`, endpoint, { key: token }));
    await account.publish();
    await account.publish({ webhook_url: withPassword('request-password') });
    await account.publish({ webhook_url: withPassword('skipped-password').replace('http', 'ftp') });
    await account.deliveries('status=retrying', 2);
    const broken = await bodyOf(400, api.put(account.path, `{"secret": "${imported}" oops}`));

    const tables = await server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    const rows = await Promise.all(tables.map(({ tablename }) => server.query(`SELECT t::text FROM "${tablename}" t`)));
    const dump = JSON.stringify(rows);
    const history = JSON.stringify(await account.events()) + server.process.output + JSON.stringify(broken);
    const passwords = ['endpoint', 'request', 'skipped'].map((which) => `${which}-password`);
    for (const hidden of [imported, secret, key, token, ADMIN_KEY, 'header-value', ...passwords]) {
      expect(dump + history).not.toContain(hidden);
      expect(dump).not.toContain(Buffer.from(hidden).toString('hex'));
    }
    expect(history).not.toContain('path-token');
    // The search can find what is there: bytea shows as hex, and origins are kept in the clear.
    expect(dump).toContain(Buffer.from('"job_id"').toString('hex'));
    expect(server.process.output).toContain(receiver.origin);
  });
});

test('keys and dashboard links are listed apart, and by the key that made them', async () => {
  const account = await service.newAccount();
  const key = await service.newKey('account', account);
  const own = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, {}, { key: key.key }));
  const admins = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`));
  const ids = async (filter: string) =>
    (await service.api.list(`/v1/api-keys?account_id=${account.id}&${filter}`)).map(({ id }) => id);

  expect(await ids('')).toEqual([admins.id, own.id, key.id]);
  expect(await ids('kind=key')).toEqual([key.id]);
  expect(await ids('kind=link')).toEqual([admins.id, own.id]);
  expect(await ids(`kind=link&created_by=${key.id}`)).toEqual([own.id]);
});

test("an auditor learns the names of history's actors, also of keys that are gone", async () => {
  const account = await service.newAccount();
  const staff = await bodyOf(201, service.api.post('/v1/api-keys', { role: 'support', name: 'Dana' }));
  const link = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, { name: 'Kim' }));
  await bodyOf(204, service.api.delete(`/v1/api-keys/${link.id}`));
  const [{ actor: admin }] = await account.events();

  const ids = [staff.id, 'system', link.id, admin, staff.id, `key_${'f'.repeat(32)}`].join();
  const { key } = await service.newKey('auditor');
  const lasting = { kind: 'key', account_id: null, expires_at: null, revoked_at: null };
  expect((await bodyOf(200, service.api.get(`/v1/audit/actors?ids=${ids}`, { key }))).data).toEqual([
    { id: staff.id, name: 'Dana', role: 'support', ...lasting },
    {
      id: link.id,
      kind: 'link',
      name: 'Kim',
      role: 'account',
      account_id: account.id,
      expires_at: link.expires_at,
      revoked_at: expect.any(String),
    },
    { id: admin, name: 'ADMIN_API_KEY', role: 'admin', ...lasting },
  ]);
  await bodyOf(400, service.api.get(`/v1/audit/actors?ids=${Array(101).fill('system').join()}`));
});
