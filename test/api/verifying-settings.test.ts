import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Cipher } from '#platform';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import { createDatabase, runCli, TEST_ENV, waitFor, type Env } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { STORED_DATA_FOLDER } from '../upgrade/dump.js';
import { bodyOf, useService } from './service.js';

describe.skipIf(lacks('postgres', 'openssl'))('audit verify, on accounts, endpoints and keys', () => {
  // No dispatch role: nothing is sent to these URLs.
  const service = useService({ ROLES: 'api' });
  const ORIGIN = 'https://127.0.0.1:4001';
  const AUTH = { type: 'oauth2', token_url: `${ORIGIN}/token`, client_id: 'pdfrelay', client_secret: 'secret' };
  const verify = (env: Env = {}) => runCli(['audit', 'verify'], { env: { ...service.server.env, ...env } });
  const seal = (plain: string | object) => {
    const cipher = new Cipher([Buffer.from(TEST_ENV.ENCRYPTION_KEY, 'base64')]);
    return `'\\x${cipher.seal(typeof plain === 'string' ? plain : JSON.stringify(plain)).toString('hex')}'`;
  };
  let made: Certificates;
  beforeAll(() => void (made = createCertificates()));
  afterAll(() => made.remove());

  /** An account with an endpoint and a key, and every setting in use. */
  async function populate() {
    const { api } = service;
    const account = await service.newAccount({ name: 'Example Ltd', public_key_signatures: true });
    const tls = { client_certificate: made.good.cert, client_key: made.good.key };
    const settings = { url: `${ORIGIN}/hook`, headers: { 'X-A': 'b' }, event_types: ['job.failed'], tls, auth: AUTH };
    const endpoint = await bodyOf(201, api.post(`${account.path}/endpoints`, { ...settings, secret: 'x'.repeat(16) }));
    const key = await bodyOf(201, api.post('/v1/api-keys', { role: 'support', name: 'Helpdesk' }));
    const link = await bodyOf(201, api.post(`${account.path}/dashboard-links`, { name: 'user 1' }));
    return { account, endpoint, key, link, path: `${account.path}/endpoints/${endpoint.id}` };
  }

  /** Makes every kind of change, the first ones at once from several keys. Gives the account, still open. */
  async function changeEverything(admins: { key: string }[]) {
    const { api } = service;
    const { account, path, key } = await populate();
    const ok = async (call: Promise<{ status: number }>) => expect((await call).status).toBeLessThan(300);
    await Promise.all(
      admins.map(async (as, n) => {
        await ok(api.patch(path, { url: `${ORIGIN}/${n}?a=b`, rate_limit: n + 1, enabled: n % 2 === 0 }, as));
        for (const each of [account.path, path]) {
          await ok(api.post(`${each}/pause`, { until: '2999-01-01' }, as));
          await ok(api.post(`${each}/resume`, {}, as));
        }
        await ok(api.put(account.path, { name: `Name ${n}`, payload_retention: `${n + 1}d` }, as));
      }),
    );
    for (const each of [path, account.path]) {
      await ok(api.post(`${each}/secret/rotate`));
      await ok(api.delete(`${each}/secret/previous`));
      await ok(api.post(`${each}/secret/rotate`));
    }
    await ok(api.patch(path, { ordered: true, event_types: [], headers: null, tls: { ca: made.ca.cert }, auth: null }));
    await ok(api.put(account.path, { public_key_signatures: false, name: null }));
    await ok(api.delete(`/v1/api-keys/${key.id}`));
    const deleted = await bodyOf(201, api.post(`${account.path}/endpoints`, { url: ORIGIN, description: 'Old' }));
    await ok(api.delete(`${account.path}/endpoints/${deleted.id}`));
    return account;
  }

  test('finds nothing in what the service did, also while it goes on', async () => {
    const { api, server } = service;
    const admins = await Promise.all([1, 2, 3].map(() => service.newKey('admin')));
    const { account, path } = await populate();
    const until = new Date(Date.now() + 3000);
    await bodyOf(200, api.post(`${path}/pause`, { until }));
    const link = await bodyOf(
      201,
      api.post(`${account.path}/dashboard-links`, { name: 'Gone', expires_in_seconds: 1 }),
    );
    await bodyOf(204, api.delete(`${(await changeEverything(admins)).path}/payloads`));
    await bodyOf(204, api.delete((await changeEverything(admins)).path));
    // More accounts than fit on one page.
    const messages = Array.from({ length: 450 }, (_, n) => account.message({ account_id: `acct_many_${n}` }));
    await bodyOf(202, api.post('/v1/messages', messages));
    await waitFor(async () => (await account.events('type=EndpointResumed')).length > 0);
    await bodyOf(201, api.post(`${account.path}/dashboard-links`));
    expect(await server.query('SELECT FROM api_keys WHERE id = $1', [link.id.slice(4)])).toEqual([]);

    let running = true;
    const verified = verify().finally(() => (running = false));
    while (running) await changeEverything(admins);
    expect(await verified).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Accounts, endpoints and keys are'),
    });
  }, 120_000);

  test('holds what the first release stored to its events too', async () => {
    const database = await createDatabase();
    await database.query(readFileSync(join(STORED_DATA_FOLDER, '0.1.0.sql'), 'utf8'));
    await database.query('UPDATE public.endpoints SET rate_limit = 5');
    const env = { DATABASE_URL: database.url };
    expect(await runCli(['migrate'], { env: { ...service.server.env, ...env } })).toMatchObject({ code: 0 });
    expect((await verify(env)).stdout).toMatch(
      /and keys: 1 finding.\n.* has rate_limit 5, where the events give null.\n/,
    );
  });

  test("names each thing that was changed, added or removed behind the service's back", async () => {
    const { api, server } = service;
    const account = (set: string) => `UPDATE accounts SET ${set} WHERE id = ':account'`;
    const endpoint = (set: string) => `UPDATE endpoints SET ${set} WHERE id = ':endpoint'`;
    const key = (set: string) => `UPDATE api_keys SET ${set} WHERE id = ':key'`;
    const client = { tokenUrl: 'https://127.0.0.1:4002/', clientId: 'pdfrelay', scope: null, audience: null };
    const plain = [
      [account(`name = 'Other'`), 'acct::account has name "Other", where the events give "Example Ltd"'],
      [account('paused = true'), 'acct::account has paused true'],
      [account(`payload_retention = '1s'`), 'acct::account has payload_retention'],
      [account('public_key_signatures = false'), 'acct::account has public_key_signatures'],
      [account('previous_secret = secret'), 'acct::account has a value for previous_secret'],
      [endpoint(`origin = 'https://127.0.0.1:4002'`), 'ep_:endpoint has origin'],
      [endpoint(`account_id = 'acct_many_1'`), 'ep_:endpoint has account_id'],
      [endpoint('event_types = NULL'), 'ep_:endpoint has event_types null'],
      [
        endpoint('enabled = false, ordered = true'),
        'ep_:endpoint has ordered true, where the events give false; enabled',
      ],
      [endpoint('draining_since = now()'), 'ep_:endpoint has draining_since'],
      [endpoint('secret = NULL'), 'ep_:endpoint lacks its secret'],
      [`DELETE FROM endpoints WHERE id = ':endpoint'`, 'ep_:endpoint is missing'],
      [`DELETE FROM endpoint_urls WHERE endpoint_id = ':endpoint'`, 'ep_:endpoint lacks its URL'],
      [key(`role = 'admin'`), 'key_:key has role "admin", where the events give "support"'],
      [`DELETE FROM api_keys WHERE id = ':key'`, 'key_:key is missing'],
      [key(`id = '${'0'.repeat(32)}'`), `key_${'0'.repeat(32)} has no basis`, 'key_:key is missing'],
      [`UPDATE api_keys SET expires_at = 'infinity' WHERE id = ':link'`, 'key_:link has expires_at'],
      [`DELETE FROM api_keys WHERE id = ':link'`, 'key_:link is missing'],
      [
        `DELETE FROM history_names WHERE account_id = ':account' AND name = 'user 1'`,
        'key_:link was changed or removed',
      ],
      [`UPDATE accounts SET id = 'acct_new' WHERE id = 'acct_many_449'`, 'acct_new has no basis', '_449 is missing'],
    ];
    const sealed = [
      [endpoint(`url = ${seal(`${ORIGIN}/elsewhere`)}`), 'ep_:endpoint has another value for url'],
      [endpoint('url = secret'), 'ep_:endpoint has another value for url'],
      [endpoint(`headers = ${seal({ 'X-Other': 'b' })}`), 'ep_:endpoint has another value for headers'],
      [
        endpoint(`tls = ${seal({ certificate: null, key: null, ca: made.ca.cert })}`),
        'ep_:endpoint has another value for tls',
      ],
      [endpoint(`auth = ${seal({ ...client, method: 'basic' })}`), 'ep_:endpoint has another value for auth'],
      [
        account(
          `signing_key = (SELECT signing_key FROM accounts WHERE signing_key IS NOT NULL AND id <> ':account' LIMIT 1)`,
        ),
        'acct::account has another value for signing_key',
      ],
      [account(`secret = 'damaged'`), 'acct::account has a value for secret that does not decrypt'],
    ];

    async function tamper(cases: string[][]): Promise<string[]> {
      const findings: string[] = [];
      for (const texts of cases) {
        const things: Record<string, any> = await populate();
        const idOf = (_: string, kind: string) => things[kind].id.replace(/^(ep|key)_/, '');
        const [change, ...expected] = texts.map((text) => text.replaceAll(/:(account|endpoint|key|link)\b/g, idOf));
        await server.query(change);
        findings.push(...expected);
      }
      return findings;
    }
    const [seenByAnyone, seenWithTheKey] = [await tamper(plain), await tamper(sealed)];
    const revoked = await service.newKey('admin');
    await server.query('CREATE TABLE saved_keys AS SELECT * FROM api_keys');
    await bodyOf(204, api.delete(`/v1/api-keys/${revoked.id}`));
    await server.query('INSERT INTO api_keys SELECT * FROM saved_keys WHERE id = $1', [revoked.id.slice(4)]);
    seenByAnyone.push(`${revoked.id} is there, though the events say that it was revoked`);

    for (const [env, expected] of [
      [{}, [...seenByAnyone, ...seenWithTheKey]],
      [{ ENCRYPTION_KEY: undefined }, seenByAnyone],
    ] as const) {
      const { code, stdout, stderr } = await verify(env);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(`and keys: ${expected.length} findings`)]);
      expect(
        expected.filter((finding) => !stdout.includes(finding)),
        stdout,
      ).toEqual([]);
    }
  }, 120_000);
});
