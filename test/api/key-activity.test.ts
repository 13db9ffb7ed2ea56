import { connect } from 'node:net';
import { beforeAll, describe, expect, test } from 'vitest';
import { startServer, waitFor, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, refusal, useService } from './service.js';

describe.skipIf(lacks('postgres'))('keys at work', () => {
  const service = useService();
  let debugging: Server;
  const inSeconds = (seconds: number): string => new Date(Date.now() + seconds * 1000).toISOString();
  const newKey = (fields: object) => bodyOf(201, service.api.post('/v1/api-keys', fields));
  const listed = async (id: string) => (await service.api.list('/v1/api-keys')).find((key) => key.id === id);
  const uuid = (id: string): string => id.replace('key_', '');

  beforeAll(async () => {
    debugging = await startServer({ env: { ...service.server.env, ROLES: 'api', LOG_LEVEL: 'debug' } });
  });

  describe('expiry', () => {
    test('a key that expires is no link: it makes links, which end no later than it does', async () => {
      const account = await service.newAccount();
      const expires_at = inSeconds(600);
      const { id, key, ...made } = await newKey({ role: 'account', account_id: account.id, expires_at });
      const link = await bodyOf(201, service.api.post(`${account.path}/dashboard-links`, {}, { key }));

      expect(made).toMatchObject({ kind: 'key', expires_at, last_used_at: null });
      expect(link.expires_at).toBe(expires_at);
      expect(await service.api.list(`/v1/api-keys?account_id=${account.id}&kind=link`)).toMatchObject([
        { id: link.id, kind: 'link' },
      ]);
      expect((await service.api.get(`/v1/audit/actors?ids=${id}`)).body.data).toMatchObject([
        { kind: 'key', expires_at },
      ]);
    });

    test('an expired key is refused, and stays in the list until it is revoked', async () => {
      const { id, key } = await waitFor(() => newKey({ role: 'auditor', expires_at: inSeconds(1) }));
      await waitFor(async () => (await service.api.get('/v1/me', { key })).status === 401);
      // Making a link clears expired links away.
      await bodyOf(201, service.api.post(`${(await service.newAccount()).path}/dashboard-links`));

      expect(await listed(id)).toMatchObject({ kind: 'key' });
      await bodyOf(204, service.api.delete(`/v1/api-keys/${id}`));
    });

    test('revoking a key spares the expiring keys that it made', async () => {
      const admin = await service.newKey('admin');
      const body = { role: 'auditor', expires_at: inSeconds(600) };
      const { key } = await bodyOf(201, service.api.post('/v1/api-keys', body, { key: admin.key }));
      await bodyOf(204, service.api.delete(`/v1/api-keys/${admin.id}`));

      await bodyOf(200, service.api.get('/v1/me', { key }));
    });

    test('an expiry in the past is refused', async () => {
      const errors = await refusal(service.api.post('/v1/api-keys', { role: 'admin', expires_at: inSeconds(-60) }));
      expect(errors.expires_at).toContain('must be later than now');
    });
  });

  test('last_used_at is a whole minute, and is written once in it by all processes together', async () => {
    const [{ id, key }, marker] = [await service.newKey('auditor'), await service.newKey('auditor')];
    await service.server.query(`
      CREATE TABLE key_writes (id uuid, minute timestamptz);
      CREATE FUNCTION note_write() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN INSERT INTO key_writes VALUES (NEW.id, NEW.last_used_at); RETURN NULL; END $$;
      CREATE TRIGGER note_write AFTER UPDATE ON api_keys FOR EACH ROW EXECUTE FUNCTION note_write()`);
    const start = Math.floor(Date.now() / 60_000) * 60_000;
    for (let i = 0; i < 10; i++) await bodyOf(200, service.api.get('/v1/me', { key }));
    await waitFor(async () => (await listed(id)).last_used_at);
    for (const used of [key, marker.key]) await bodyOf(200, debugging.get('/v1/me', { key: used }));
    await waitFor(async () => (await listed(marker.id)).last_used_at);

    const { last_used_at } = await listed(id);
    expect(last_used_at).toMatch(/:00\.000Z$/);
    expect(Date.parse(last_used_at)).toBeGreaterThanOrEqual(start);
    const writes =
      'SELECT count(*)::int AS writes FROM key_writes WHERE id = $1 GROUP BY minute ORDER BY 1 DESC LIMIT 1';
    expect(await service.server.query(writes, [uuid(id)])).toEqual([{ writes: 1 }]);
  });

  test('reading a secret is one event an hour for each key and account, across processes', async () => {
    const [account, other] = [await service.newAccount(), await service.newAccount()];
    const [first, second] = [await service.newKey('admin'), await service.newKey('account', account)];
    const readers = async () => (await account.events('type=SecretRead')).map(({ actor }) => actor);
    const read = (key: string, path = account.path) =>
      Promise.all([service.api, debugging, service.api].map((api) => bodyOf(200, api.get(`${path}/secret`, { key }))));
    const age = (minutes: number) =>
      service.server.query(`UPDATE recent_reads SET read_at = read_at - interval '${minutes} minutes'`);
    const before = await bodyOf(200, service.api.get(account.path));

    await read(first.key);
    await read(second.key);
    await read(first.key, other.path);
    await age(55);
    await read(first.key);
    expect(await readers()).toEqual([first.id, second.id]);
    expect(await other.events('type=SecretRead')).toMatchObject([{ actor: first.id }]);

    await age(6);
    await read(first.key);
    expect(await readers()).toEqual([first.id, second.id, first.id]);
    expect(await service.server.query('SELECT FROM recent_reads')).toHaveLength(1);
    expect(await bodyOf(200, service.api.get(account.path))).toEqual(before);
  });

  describe('the access log', () => {
    const linesOf = (server: Server, keyId: string | null) =>
      server.logs.filter(({ msg, key_id }) => msg === 'request' && key_id === keyId);

    test('has the key, the pattern of the route, the status and the duration, and nothing that was typed', async () => {
      const { id, key } = await service.newKey('auditor');
      await service.api.get('/health/ready');
      await service.api.get('/v1/accounts/typed-path/messages?q=typed-query', { key });
      await service.api.get('/v1/api-keys', { key });
      await service.api.get('/v1/me', { key: 'typed-key' });
      await service.api.get('/v1/typed-route');
      await waitFor(() => linesOf(service.server, null).some(({ status }) => status === 404));

      const line = { level: 'info', method: 'GET', duration_ms: expect.any(Number) };
      expect(linesOf(service.server, id)).toMatchObject([
        { ...line, route: '/v1/accounts/:account_id/messages', status: 404 },
        { ...line, route: '/v1/api-keys', status: 403 },
      ]);
      expect(linesOf(service.server, null).slice(-2)).toMatchObject([
        { ...line, route: '/v1/me', status: 401 },
        { ...line, route: null, status: 404 },
      ]);
      expect(service.server.process.output).not.toMatch(/typed-|\/health/);
    });

    test('has publishing only at debug', async () => {
      const [{ id, key }, account] = [await service.newKey('admin'), await service.newAccount()];
      for (const server of [service.server, debugging]) {
        await bodyOf(202, server.post('/v1/messages', account.message(), { key }));
        await bodyOf(200, server.get('/v1/me', { key }));
        await waitFor(() => linesOf(server, id).some(({ route }) => route === '/v1/me'));
      }

      expect(linesOf(service.server, id)).toHaveLength(1);
      expect(linesOf(debugging, id)[0]).toMatchObject({ level: 'debug', route: '/v1/messages', status: 202 });
    });

    test('has a call whose caller left before the answer, with no status', async () => {
      const socket = connect(Number(new URL(service.server.url).port), '127.0.0.1');
      const { id, key } = await service.newKey('admin');
      const headers = `Authorization: Bearer ${key}\r\nContent-Type: application/json\r\nContent-Length: 2`;
      socket.write(`PUT /v1/accounts/acct_left HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n\r\n{`);
      await waitFor(async () => (await listed(id)).last_used_at);
      socket.resetAndDestroy();

      expect(await waitFor(() => linesOf(service.server, id)[0])).toMatchObject({ method: 'PUT', status: null });
    });
  });
});
