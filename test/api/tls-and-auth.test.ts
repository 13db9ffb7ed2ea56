import { execFileSync } from 'node:child_process';
import { createPrivateKey, X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Cipher } from '#platform';
import { createCertificates, type Certificates } from '../harness/certificates.js';
import { TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, refusal, useService } from './service.js';

// No dispatch role: whatever these tests save, nothing is sent anywhere.
const service = useService({ ROLES: 'api', LOG_LEVEL: 'trace' });
const [HERE, THERE] = ['https://127.0.0.1:4001', 'https://127.0.0.1:4002'];
const KEPT = { type: 'oauth2', token_url: `${HERE}/token?tenant=t1`, client_id: 'pdfrelay' };
const AUTH = { ...KEPT, client_secret: 'the-client-secret' };
const cipher = new Cipher([Buffer.from(TEST_ENV.ENCRYPTION_KEY, 'base64')]);

async function endpointWith(fields: object = {}) {
  const account = await service.newAccount();
  const created = await bodyOf(201, service.api.post(`${account.path}/endpoints`, { url: `${HERE}/hook`, ...fields }));
  const path = `${account.path}/endpoints/${created.id}`;
  const stored = async (column: 'tls' | 'auth') => {
    const [row] = await service.server.query(`SELECT ${column} AS v FROM endpoints WHERE account_id = $1`, [
      account.id,
    ]);
    return row.v && JSON.parse(cipher.openText(Buffer.from(row.v)));
  };
  return { account, created, path, stored, patch: (changes: object) => service.api.patch(path, changes) };
}

describe.skipIf(lacks('openssl', 'postgres'))('tls', () => {
  let made: Certificates;
  let pair: { client_certificate: string; client_key: string };
  beforeAll(() => {
    made = createCertificates();
    pair = { client_certificate: made.good.cert, client_key: made.good.key };
  });
  afterAll(() => made.remove());
  const expiryOf = (pem: string) => new Date(new X509Certificate(pem).validTo).toISOString();

  test('shows subjects and expiry, is replaced whole, and is cleared by null or by blanks', async () => {
    const { created, patch, account } = await endpointWith({ tls: { ...pair, ca: made.ca.cert } });
    const authority = { subject: 'CN=pdfrelay-test-ca', expires_at: expiryOf(made.ca.cert) };
    expect(created.tls).toEqual({ subject: 'CN=pdfrelay-test-good', expires_at: expiryOf(made.good.cert), authority });
    expect(created).not.toHaveProperty('warnings');

    const same = await bodyOf(200, patch({ tls: { ...pair, ca: made.ca.cert }, description: null }));
    expect(same).toEqual(created);
    const caOnly = await bodyOf(200, patch({ tls: { ca: made.ca.cert } }));
    expect(caOnly.tls).toEqual({ subject: null, expires_at: null, authority });
    expect((await bodyOf(200, patch({ tls: { client_certificate: '', client_key: ' \n', ca: null } }))).tls).toBeNull();
    await bodyOf(200, patch({ tls: null }));
    expect((await account.events('type=EndpointUpdated')).map(({ data }) => data)).toEqual([
      { tls: { certificate_sha256: null, ca_sha256: expect.stringMatching(/^[0-9a-f]{64}$/) } },
      { tls: null },
    ]);
  });

  test('is saved as the same clean PEM however it was pasted', async () => {
    const { patch, stored } = await endpointWith();
    const { good, ca } = made;
    const sec1 = createPrivateKey(good.key).export({ type: 'sec1', format: 'pem' });
    const withParameters = `-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n${sec1}`;
    const dump = execFileSync('openssl', ['x509', '-text', '-in', good.certFile]).toString();
    const oneFile = good.key + good.cert + ca.cert;
    const pasted = (...texts: string[]) =>
      fc
        .tuple(
          fc.constantFrom('', '\ufeff', 'Bag Attributes\n    friendlyName: client\n', '"'),
          fc.constantFrom(...texts),
          fc.constantFrom('\n', '\r\n', '\r', '\n\n', ' ', '', '\\n', '\\r\\n', '\n    ', '\u00a0\n'),
          fc.constantFrom('', '\n\nKind regards', '"'),
        )
        .map(([before, text, lineEnd, after]) => before + text.replaceAll('\n', lineEnd) + after);
    const chains = pasted(good.cert + ca.cert, ca.cert + good.cert, dump + ca.cert + ca.cert, oneFile);

    const property = fc.asyncProperty(
      chains,
      pasted(good.key, withParameters, oneFile),
      pasted(ca.cert, ca.key + ca.cert),
      async (client_certificate, client_key, authority) => {
        await bodyOf(200, patch({ tls: { client_certificate, client_key, ca: authority } }));
        expect(await stored('tls')).toEqual({ certificate: good.cert + ca.cert, key: good.key, ca: ca.cert });
      },
    );
    await fc.assert(property, { seed: 17, numRuns: 60 });
  });

  test('that could never work is refused with the cause, and what was saved stays', async () => {
    const { patch, stored } = await endpointWith({ tls: pair });
    const { good, ca } = made;
    const locked = (type: 'pkcs8' | 'sec1') =>
      createPrivateKey(good.key).export({ type, format: 'pem', cipher: 'aes-256-cbc', passphrase: 'secret' });
    const weak = execFileSync('openssl', 'req -x509 -newkey rsa:512 -nodes -subj /CN=weak -keyout -'.split(' '), {
      stdio: 'pipe',
    }).toString();
    const withoutALine = (pem: string) => pem.split('\n').toSpliced(2, 1).join('\n');
    const cases: [object, string, string][] = [
      [{ client_key: locked('pkcs8') }, 'client_key', 'is encrypted'],
      [{ client_key: locked('sec1') }, 'client_key', 'is encrypted'],
      [{ client_key: ca.key }, 'client_key', 'does not match'],
      [{ client_key: good.key + ca.key }, 'client_key', 'several'],
      [{ client_key: undefined }, 'client_key', 'is required with'],
      [{ client_certificate: null }, 'client_certificate', 'is required with'],
      [{ client_key: good.cert }, 'client_key', 'not -----BEGIN CERTIFICATE-----'],
      [{ client_certificate: good.key }, 'client_certificate', 'not -----BEGIN PRIVATE KEY-----'],
      [{ client_key: withoutALine(good.key) }, 'client_key', 'damaged'],
      [{ client_certificate: good.cert + ca.cert.slice(0, 200) }, 'client_certificate', 'number 2'],
      [{ client_certificate: weak, client_key: weak }, 'client_certificate', 'too small'],
      [{ ca: '/etc/ssl/ca.pem' }, 'ca', 'must hold a certificate in PEM'],
      [{ ca: withoutALine(ca.cert) }, 'ca', 'damaged'],
      [{ ca: '-----BEGIN CERTIFICATE-----'.repeat(2000) }, 'ca', 'damaged'],
      [{ ca: 5 }, 'ca', 'must be a string'],
      [{ client_cert: good.cert }, 'client_cert', 'is not known here'],
    ];
    for (const [change, field, cause] of cases) {
      expect(await refusal(patch({ tls: { ...pair, ...change } }))).toEqual({
        [`tls.${field}`]: expect.stringContaining(cause),
      });
    }
    expect(await stored('tls')).toEqual({ certificate: good.cert, key: good.key, ca: null });
  });

  test('that has expired, or is on an http URL, is saved with a warning', async () => {
    const { cert, key } = made.expired;
    const tls = { client_certificate: cert, client_key: key, ca: made.ca.cert + cert };
    const { created } = await endpointWith({ url: 'http://127.0.0.1:4001/', tls });
    expect(created.warnings.map(({ field }: any) => field)).toEqual(['tls', 'tls.client_certificate', 'tls.ca']);
    expect(created.tls.authority.expires_at).toBe('2020-01-02T00:00:00.000Z');
  });

  test('and auth do not follow either URL to another origin, even for an admin', async () => {
    const { patch, stored, path } = await endpointWith({ tls: pair, auth: AUTH });
    const [url, token_url] = [`${THERE}/hook`, `${THERE}/token`];
    const refused = async (changes: object) => Object.keys(await refusal(patch(changes)));

    expect(await refused({ url })).toEqual(['tls', 'auth']);
    expect(await refused({ url: 'http://127.0.0.1:4001/hook' })).toEqual(['tls', 'auth']);
    expect(await refused({ url, auth: AUTH })).toEqual(['tls']);
    expect(await refused({ url, tls: pair, auth: KEPT })).toEqual(['auth.client_secret']);
    expect(await refused({ auth: { ...KEPT, token_url } })).toEqual(['tls', 'auth.client_secret']);
    expect((await bodyOf(200, service.api.get(path))).url).toBe(`${HERE}/hook`);

    await bodyOf(200, patch({ url: `${HERE}/v2`, auth: { ...KEPT, token_url: `${HERE}/v2/token` } }));
    expect(await stored('auth')).toMatchObject({ tokenUrl: `${HERE}/v2/token`, clientSecret: AUTH.client_secret });
    await bodyOf(200, patch({ url, tls: pair, auth: { ...AUTH, token_url } }));
    await bodyOf(200, patch({ url: HERE, tls: { ca: made.ca.cert }, auth: null }));
    expect(await bodyOf(200, patch({ url }))).toMatchObject({ url, auth: null, tls: { subject: null } });
  });

  test('and auth reach no answer, event, log or unencrypted column, and go with the endpoint', async () => {
    const { api, server } = service;
    const account = await service.newAccount();
    const body = { url: HERE, tls: pair, auth: AUTH, secret: 'the-endpoint-secret' };
    const create = () => api.post(`${account.path}/endpoints`, body, { headers: { 'Idempotency-Key': 'once' } });
    const [created, repeated] = [await bodyOf(201, create()), await bodyOf(201, create())];
    const path = `${account.path}/endpoints/${created.id}`;
    await bodyOf(200, api.post(`${path}/secret/rotate`, {}, { headers: { 'Idempotency-Key': 'twice' } }));
    const refused = await refusal(api.patch(path, { tls: { ...pair, client_certificate: made.good.key } }));

    const rows = await server.query('SELECT e::text FROM endpoints e UNION ALL SELECT i::text FROM idempotency_keys i');
    const events = await account.events();
    const seen = JSON.stringify([
      created,
      repeated,
      refused,
      await api.list(`${account.path}/endpoints`),
      events,
      rows,
    ]);
    const logs = JSON.stringify(server.logs);
    for (const secret of [made.good.key.split('\n')[1], AUTH.client_secret, body.secret]) {
      for (const form of [secret, Buffer.from(secret).toString('hex')]) expect(seen + logs).not.toContain(form);
    }
    expect(JSON.stringify(events) + logs).not.toContain('tenant');

    await bodyOf(204, api.delete(path));
    const columns = 'SELECT num_nonnulls(tls, auth, secret, previous_secret) AS n FROM endpoints WHERE account_id = $1';
    expect(await server.query(columns, [account.id])).toEqual([{ n: 0 }]);
  });
});

describe.skipIf(lacks('postgres'))('auth', () => {
  test('is tidied, shown without its secret, and can be saved back as it was shown', async () => {
    const pasted = { ...AUTH, client_id: ' pdfrelay\r\n', client_secret: 'the-client-secret\n', scope: 'a\n b ' };
    const { created, patch, stored, path } = await endpointWith({ auth: { ...pasted, audience: '' } });
    expect(created.auth).toEqual({ ...KEPT, scope: 'a b', audience: null, resource: null, method: 'basic' });
    expect(await bodyOf(200, patch({ auth: created.auth }))).toEqual(created);

    await bodyOf(200, patch({ auth: { ...created.auth, method: 'post' } }));
    expect(await stored('auth')).toMatchObject({ method: 'post', clientSecret: 'the-client-secret' });
    const { key } = await service.newKey('support');
    expect((await bodyOf(200, service.api.get(path, { key }))).auth.token_url).toBe(HERE);
  });

  test('that could never work is refused with the cause', async () => {
    const { patch } = await endpointWith();
    const cases: [object, string, string][] = [
      [{ token_url: 'https://10.0.0.1/token' }, 'token_url', 'public address'],
      [{ token_url: 'ftp://127.0.0.1/token' }, 'token_url', 'https://'],
      [{ token_url: 'https://id:secret@127.0.0.1/token' }, 'token_url', 'client_id and client_secret'],
      [{ type: 'basic' }, 'type', 'oauth2'],
      [{ method: 'jwt' }, 'method', 'basic, basic_raw, post'],
      [{ client_id: ' ' }, 'client_id', 'empty'],
      [{ client_secret: undefined }, 'client_secret', 'is required'],
      [{ client_secret: 'two\nlines' }, 'client_secret', 'one line'],
      [{ method: 'basic_raw', client_id: 'urn:client' }, 'client_id', 'colon'],
      [{ audience: '\ud800' }, 'audience', 'surrogate'],
      [{ scopes: 'a' }, 'scopes', 'did you mean scope?'],
    ];
    for (const [change, field, cause] of cases) {
      expect(await refusal(patch({ auth: { ...AUTH, ...change } }))).toEqual({
        [`auth.${field}`]: expect.stringContaining(cause),
      });
    }
    expect(await refusal(patch({ auth: [AUTH] }))).toEqual({ auth: 'must be an object' });
  });

  test('cannot share the Authorization header, whichever came first', async () => {
    const headers = { authorization: 'Bearer fixed' };
    const [withAuth, withHeader] = [await endpointWith({ auth: AUTH }), await endpointWith({ headers })];
    expect(await refusal(withAuth.patch({ headers }))).toHaveProperty('headers');
    expect(await refusal(withAuth.patch({ url: HERE.replace('//', '//shop:pw@') }))).toHaveProperty('url');
    expect(await refusal(withHeader.patch({ auth: AUTH }))).toHaveProperty('headers');
    await bodyOf(200, withHeader.patch({ auth: AUTH, headers: null }));
  });
});

test('an endpoint is plain unless asked, and `ordered` is an event only when it changes', async () => {
  const { created, patch, account } = await endpointWith();
  expect(created).toMatchObject({ tls: null, auth: null, ordered: false, has_secret: false });
  for (const ordered of [false, true, true]) expect(await bodyOf(200, patch({ ordered }))).toMatchObject({ ordered });

  const [first, ...later] = await account.events(`stream=${created.id}`);
  expect(Object.keys(first.data).join()).toBe('origin,url_sha256,event_types,enabled,rate_limit,header_names');
  expect(later.map(({ data }) => data)).toEqual([{ ordered: true }]);
});
