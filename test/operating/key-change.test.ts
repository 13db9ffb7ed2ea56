import { createHmac } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { Cipher } from '#platform';
import { SEALED_COLUMNS } from '#server';
import { createCertificates } from '../harness/certificates.js';
import {
  connect,
  createTopic,
  newCustomer,
  runCli,
  spawnCli,
  startServer,
  TEST_ENV,
  waitFor,
  waitForMetric,
  type Customer,
  type Env,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const OLD = TEST_ENV.ENCRYPTION_KEY;
const NEW = Buffer.alloc(32, 9).toString('base64');
const OPTIONS = '/v1/accounts/acct_with_every_option';

/** A new binary column must be put here or in SEALED_COLUMNS. */
const NOT_SEALED = [
  'audit_owners.account_tags',
  'audit_owners.delivery_tags',
  'audit_tiles.hashes',
  'bodies.body',
  'responses.body',
];
const SEALED = SEALED_COLUMNS.map(({ table, column }) => `${table}.${column}`).sort();

describe.skipIf(lacks('postgres', 'kafka', 'openssl'))(
  'changing ENCRYPTION_KEY, step by step as the manual says',
  () => {
    let server: Server;
    let customer: Customer;
    let ownUrlDelivery: string;
    let optionsBefore: object[];
    let feedCursor: string;
    let sent = 0;
    const withKeys = (key: string, fallback?: string): Env => ({
      ...server.env,
      KAFKA_BROKERS: undefined,
      ENCRYPTION_KEY: key,
      ENCRYPTION_KEY_FALLBACK: fallback,
    });

    const rotate = () => server.post(`${customer.path}/secret/rotate`, {}, { headers: { 'Idempotency-Key': 'once' } });

    async function binaryColumns(): Promise<string[]> {
      const rows = await server.query(`
      SELECT table_name || '.' || column_name AS name FROM information_schema.columns
      WHERE table_schema = 'public' AND data_type = 'bytea'`);
      return rows.map(({ name }) => name).sort();
    }

    /** Found by trying every binary value in the database, whatever the code says is sealed. */
    async function columnsUnder(key: string): Promise<string[]> {
      const cipher = new Cipher([Buffer.from(key, 'base64')]);
      const opens = ({ value }: { value: Buffer }): boolean => {
        try {
          return cipher.open(value).length > 0;
        } catch {
          return false;
        }
      };
      const found: string[] = [];
      for (const name of await binaryColumns()) {
        if ((await server.query(`SELECT ${name} AS value FROM ${name.split('.')[0]}`)).some(opens)) found.push(name);
      }
      return found;
    }

    async function publish(through: Server): Promise<void> {
      const own = customer.job(`job_${sent++}`, { webhook_url: `${customer.receiver.url}?n=${sent}` });
      expect((await through.post('/v1/messages', [own, customer.job(`job_${sent++}`)])).status).toBe(202);
    }

    /** The old process and the new one work side by side before the old one stops. */
    async function rollTo(env: Env): Promise<void> {
      const [previous, next] = [server, await startServer({ env })];
      await Promise.all([publish(previous), publish(next)]);
      await customer.received();
      await previous.stop();
      expect(previous.logs.filter(({ level }) => level === 'error')).toEqual([]);
      customer.api = server = next;
    }

    /** In an account that gets no message, so that nothing is sent to these URLs. */
    async function fillOptionalColumns(): Promise<void> {
      const certificates = createCertificates();
      certificates.remove();
      const { url } = customer.receiver;
      const auth = { type: 'oauth2', token_url: url, client_id: 'id', client_secret: 'secret' };
      await server.put(OPTIONS, { public_key_signatures: true, alert_emails: ['ops@customer.test'] });
      const aws = { region: 'us-east-1', access_key_id: 'dummy-key', secret_access_key: 'dummy-secret' };
      const bucket = {
        type: 's3',
        url: `${customer.receiver.origin}/bucket`,
        aws,
        template: { job: '{{data.job_id}}' },
      };
      expect((await server.post(`${OPTIONS}/endpoints`, bucket)).status).toBe(201);
      const { body } = await server.post(`${OPTIONS}/endpoints`, { url, auth, tls: { ca: certificates.ca.cert } });
      await server.post(`${OPTIONS}/endpoints/${body.id}/secret/rotate`, {});
      await server.post(`${OPTIONS}/secret/rotate`, {});
      feedCursor = (await server.get(`${OPTIONS}/feed`)).body.next_cursor;
      optionsBefore = await readOptions();
    }

    async function readOptions(): Promise<object[]> {
      const [endpoint, bucket] = await server.list(`${OPTIONS}/endpoints`);
      const paths = [OPTIONS, `${OPTIONS}/public-key`, `${OPTIONS}/endpoints/${endpoint.id}/secret`];
      expect((await server.get(`${OPTIONS}/feed?after=${feedCursor}`)).status).toBe(200);
      return [endpoint, bucket, ...(await Promise.all(paths.map(async (path) => (await server.get(path)).body)))];
    }

    beforeAll(async () => {
      const topic = await createTopic({ partitions: 1 });
      server = await startServer({ env: topic.env });
      customer = await newCustomer(server, { endpoint: false });
      await customer.addEndpoint('/hook', { headers: { 'X-Token': 'kept' } });
      await rotate();
      await fillOptionalColumns();
      const own = Array.from({ length: 600 }, (_, i) =>
        customer.job(`job_${sent++}`, { webhook_url: `${customer.receiver.url}?n=${i % 7}` }),
      );
      ownUrlDelivery = (await server.post('/v1/messages', own)).body.data[0].delivery_ids[0];
      await topic.produce(['not JSON']);
      await waitFor(async () => (await server.list('/v1/rejected-messages')).length === 1);
    });

    test('every binary column is known to be sealed or not, and each sealed one has a value here', async () => {
      expect(await binaryColumns()).toEqual([...SEALED, ...NOT_SEALED].sort());
      expect(await columnsUnder(OLD)).toEqual(SEALED);
    });

    test('reencrypt needs both keys', async () => {
      const { code, stderr } = await runCli(['reencrypt'], { env: withKeys(OLD) });
      expect([code, stderr]).toEqual([1, expect.stringContaining('ENCRYPTION_KEY_FALLBACK the old one')]);
    });

    test('processes learn the new key, and then seal with it, while they deliver', async () => {
      await rollTo(withKeys(OLD, NEW));
      expect(await columnsUnder(NEW)).toEqual([]);
      await rollTo(withKeys(NEW, OLD));
      expect(await columnsUnder(NEW)).toEqual(['bodies.webhook_url']);
    }, 180_000);

    test('after a run that was killed half way, no process starts without the old key', async () => {
      const holder = await connect(String(server.env.DATABASE_URL));
      await holder.query('BEGIN; SELECT FROM rejected_messages FOR UPDATE');
      const run = spawnCli(['reencrypt'], { env: server.env });
      await waitFor(async () => !(await columnsUnder(OLD)).includes('bodies.webhook_url'));
      await run.stop('SIGKILL');
      await holder.query('ROLLBACK');
      expect(await columnsUnder(OLD)).toEqual([
        'encryption_check.sealed',
        'feed_key.sealed',
        'rejected_messages.metadata',
        'rejected_messages.raw',
      ]);
      expect(await runCli(['serve'], { env: withKeys(NEW) })).toMatchObject({ code: 1 });
    });

    test('the next run finishes beside traffic, and does not undo a change made under its hands', async () => {
      const underOldKey = new Cipher([Buffer.from(OLD, 'base64')]).seal('the-secret-that-is-replaced');
      const replacement = new Cipher([Buffer.from(NEW, 'base64')]).seal('the-secret-that-must-stand');
      await server.put('/v1/accounts/racing', {});
      await server.query(`UPDATE accounts SET secret = $1 WHERE id = 'racing'`, [underOldKey]);
      const rotation = await connect(String(server.env.DATABASE_URL));
      await rotation.query('BEGIN');
      await rotation.query(`UPDATE accounts SET secret = $1 WHERE id = 'racing'`, [replacement]);

      const run = runCli(['reencrypt'], { env: server.env });
      const blocked = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'SELECT FROM accounts AS t%'`;
      await waitFor(async () => (await server.query(blocked)).length > 0);
      await Promise.all([rotation.query('COMMIT'), publish(server)]);
      expect(await run).toMatchObject({ code: 0, stdout: expect.stringContaining('Re-encrypted 4 values') });
      expect((await server.get('/v1/accounts/racing/secret')).body.secret).toBe('the-secret-that-must-stand');
      expect(await columnsUnder(OLD)).toEqual([]);
      expect(await columnsUnder(NEW)).toEqual(SEALED);
      expect((await runCli(['reencrypt'], { env: server.env })).stdout).toContain('ENCRYPTION_KEY_FALLBACK can go');
    }, 120_000);

    test('the new key alone then opens everything, and each message was sent once', async () => {
      const { previous_secret } = (await server.get(`${customer.path}/secret`)).body;
      await rollTo(withKeys(NEW));
      expect(await rotate()).toMatchObject({ status: 200, body: { previous_secret } });
      await publish(server);
      expect(await customer.received()).toHaveLength(sent);
      for (const { headers, body, path } of customer.receiver.requests) {
        expect(headers['x-pdfrelay-signature']).toBe(createHmac('sha256', previous_secret).update(body).digest('hex'));
        expect(headers['x-token']).toBe(path === '/hook' ? 'kept' : undefined);
      }
      expect((await server.get(`${customer.path}/deliveries/${ownUrlDelivery}`)).body.url).toBe(
        `${customer.receiver.url}?n=0`,
      );
      expect(await readOptions()).toEqual(optionsBefore);
      expect(await server.list('/v1/rejected-messages')).toMatchObject([{ raw: btoa('not JSON') }]);
      await waitForMetric(server, 'checkpoint_lag_events', 0);
    }, 120_000);

    test('a value that neither key opens is named, and fails the run', async () => {
      await server.query(`UPDATE accounts SET secret = 'damaged' WHERE id = 'racing'`);
      expect(await runCli(['reencrypt'], { env: withKeys(NEW, OLD) })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Neither key opens 1 value. The first is accounts.secret of racing.'),
      });
    });
  },
);
