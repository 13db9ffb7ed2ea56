import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  asSuperuser,
  client,
  deliveryReaches,
  fileWith,
  freshCheckpoint,
  publish,
  PUBLIC_KEY,
  withCopy,
} from '../audit/scene.js';
import {
  newCustomer,
  runCli,
  sql,
  startServer,
  waitFor,
  type Customer,
  type Env,
  type Server,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { FORMAT_1, releasedCommand } from '../harness/released.js';
import { archiveAll, archiveNow, expectToVerify, newArchive, segmentsIn, unzipped, verify } from './scene.js';

const item = (customer: Customer, batch_id: string, job_id: string, batch_size: number) => ({
  event: 'batch.item.completed',
  account_id: customer.id,
  batch_size,
  data: { batch_id, job_id, status: 'completed' },
});

describe.skipIf(lacks('postgres'))('a history of which most is archived', () => {
  const archive = newArchive();
  let server: Server;
  let plain: Customer, wide: Customer, failing: Customer, bare: Customer;
  let messages: object[], outcomes: any[];
  let waiting: any, failed: any, inOpenBatch: any, completionId: string;
  let earlyCheckpoint: any;

  async function answers(): Promise<Record<string, unknown>> {
    const { size } = await freshCheckpoint(server);
    const [first, retried] = [outcomes[0].delivery_ids[0], failed.delivery_ids[0]];
    const [, middle] = (await server.get('/v1/audit/events?limit=2&after=150')).body.data;
    const paths = [
      ...[
        '',
        '&order=desc',
        '&after=20',
        `&since=${middle.occurred_at}`,
        `&until=${middle.occurred_at}&order=desc`,
      ].flatMap((more) =>
        ['', `&account_id=${wide.id}`, '&type=AttemptFailed', '&type=EndpointCreated', `&stream=${retried}`].flatMap(
          (filter) => [`/v1/audit/events?limit=7${filter}${more}`, `/v1/audit/events?limit=1000${filter}${more}`],
        ),
      ),
      `/v1/audit/deliveries/${first}`,
      `/v1/audit/deliveries/${retried}`,
      `/v1/audit/deliveries/${retried}?version=2`,
      ...[1, 33, 100, size].map((position) => `/v1/audit/proofs/inclusion?position=${position}&size=${size}`),
      '/v1/audit/proofs/inclusion?position=40&size=45',
      `/v1/audit/proofs/consistency?from=45&to=${size}`,
      `${plain.path}/batches/batch_done`,
    ];
    const found: Record<string, unknown> = {};
    for (const path of paths) {
      const { status, body } = await server.get(path);
      expect(status, path).toBe(200);
      found[path] = body;
    }
    for (const { path } of [plain, wide, failing]) {
      const { counts, attempts, endpoints, latency_ms } = (await server.get(`${path}/stats`)).body;
      found[path] = { counts, attempts, endpoints, latency_ms };
    }
    for (const args of [[], ['--after', '70'], ['--account', wide.id], ['--format', 'csv']]) {
      const { code, stdout } = await client(server, 'audit', 'export', ...args);
      expect(code).toBe(0);
      found[`export ${args.join(' ')}`] = stdout;
    }
    return found;
  }

  beforeAll(async () => {
    server = await startServer({ env: { ...archive.env, RETRY_SCHEDULE: '1h' } });
    plain = await newCustomer(server, { script: { status: 200, body: 'thank you, Ada Lovelace' } });
    wide = await newCustomer(server);
    failing = await newCustomer(server, { script: 500 });
    bare = await newCustomer(server, { endpoint: false });
    await wide.addEndpoint('/second');
    await plain.addEndpoint('/items', { event_types: ['batch.item.completed'] });

    messages = [
      ...Array.from({ length: 60 }, (_, i) => plain.job(`job_${i}`, {}, { owner: 'Ada Lovelace' })),
      ...Array.from({ length: 20 }, (_, i) => wide.job(`job_${i}`, { id: `key-${i}` })),
      bare.job('job_skipped'),
      item(plain, 'batch_done', 'item_1', 2),
      item(plain, 'batch_done', 'item_2', 2),
    ];
    outcomes = await publish(server, messages);
    [waiting, failed, inOpenBatch] = await publish(server, [
      failing.job('job_waits'),
      failing.job('job_fails'),
      item(plain, 'batch_open', 'item_1', 2),
    ]);
    await Promise.all([plain.received(), wide.received()]);
    for (const { delivery_ids } of [waiting, failed])
      await deliveryReaches(server, failing.id, delivery_ids[0], 'retrying');
    completionId = (await server.get(`${plain.path}/batches/batch_done`)).body.message_id;
    await server.delete(`${wide.path}/payloads`);
    earlyCheckpoint = await freshCheckpoint(server);
  });

  it('says in a dry run what a run would do, and changes nothing', async () => {
    const { code, stdout } = await archiveNow(server.env, '--dry-run');

    expect(code).toBe(0);
    expect(stdout).toContain(`Would write ${earlyCheckpoint.size} events to 1 segment, and remove 84 messages`);
    expect(await server.query('SELECT FROM events')).toHaveLength(earlyCheckpoint.size);
    expect((await server.get('/v1/archive')).body).toEqual({ archived_before: null });
  });

  it('gives the same events, proofs, exports and statistics as before', async () => {
    const whole = await answers();
    expect(await archiveAll(server)).toContain('removed 84 messages, the events of 1 completed batch, and 1 erasure');
    expect(await answers()).toEqual(whole);

    // This one had to stay, and now ends in a second segment.
    await server.post(`${failing.path}/deliveries/${failed.delivery_ids[0]}/cancel`);
    const grown = await answers();
    expect(await archiveAll(server)).toContain('Wrote 1 event to 1 segment, and removed 1 message ');
    expect(await answers()).toEqual(grown);
    expect(await server.query('SELECT FROM audit_tiles WHERE level = 0 AND index = 1')).toEqual([]);
  });

  it('keeps what is due, open batches and the events of accounts, and copies no payload', async () => {
    const ids = (await server.query('SELECT id FROM messages ORDER BY id')).map(
      ({ id }) => `msg_${id.replaceAll('-', '')}`,
    );
    const kinds = await server.query("SELECT DISTINCT substring(stream FROM '^[a-z]+') AS kind FROM events ORDER BY 1");

    expect(ids).toEqual([waiting.id, inOpenBatch.id]);
    expect(kinds.map(({ kind }) => kind)).toEqual(['acct', 'bat', 'dlv', 'ep']);
    expect(await server.query('SELECT FROM bodies')).toHaveLength(67);
    expect(unzipped(archive.folder).toString()).not.toContain('Ada Lovelace');
    expect((await failing.deliveries()).map(({ status }) => status)).toEqual(['retrying']);
  });

  it('can be checked with zcat and the released verifier alone, whole or a segment at a time', async () => {
    const command = await releasedCommand(FORMAT_1);
    for (const input of [unzipped(archive.folder), gunzipSync(readFileSync(segmentsIn(archive.folder)[1]!))]) {
      const { code, stdout } = await runCli(['audit', 'verify', '-', '--public-key', PUBLIC_KEY], { input, command });
      expect(stdout).toContain(`to ${earlyCheckpoint.size + 1}, with none changed`);
      expect(code).toBe(0);
    }
  });

  it('answers 410 for an archived message or delivery of the account, and 404 for any other', async () => {
    const [{ id, delivery_ids }, second] = [outcomes[0], outcomes[60].delivery_ids[1]];

    const gone = await server.get(`${plain.path}/deliveries/${delivery_ids[0]}`);
    expect(gone).toMatchObject({
      status: 410,
      body: { detail: expect.stringContaining(`/v1/audit/deliveries/${delivery_ids[0]}`) },
    });
    expect((await server.get(`${plain.path}/messages/${id}`)).status).toBe(410);
    expect((await server.get(`${wide.path}/deliveries/${second}`)).status).toBe(410);
    expect((await server.get(`${bare.path}/messages/${outcomes[80].id}`)).status).toBe(410);
    expect((await server.post(`${plain.path}/deliveries/${delivery_ids[0]}/retry`)).status).toBe(410);
    expect((await server.get(`${wide.path}/messages/${id}`)).status).toBe(404);
    const unknownEndpoint = { endpoint_id: `ep_${'0'.repeat(31)}1` };
    expect((await server.post(`${failing.path}/messages/${waiting.id}/resend`, unknownEndpoint)).status).toBe(404);
    expect(Date.parse((await server.get('/v1/archive')).body.archived_before)).toBeGreaterThan(0);
  });

  it('still knows each duplicate with its ids, and completes no batch twice', async () => {
    const again = { event: 'batch.completed', id: 'another', account_id: plain.id, data: { batch_id: 'batch_done' } };
    const repeated = [...(await publish(server, messages.slice(0, 1))), ...(await publish(server, messages.slice(1)))];
    const [completion, late] = await publish(server, [again, item(plain, 'batch_done', 'item_late', 2)]);

    expect(repeated).toEqual(outcomes.map(({ id, delivery_ids }) => ({ id, delivery_ids, status: 'duplicate' })));
    expect(completion).toMatchObject({ status: 'duplicate', id: completionId });
    expect(late.status).toBe('accepted');
    expect((await plain.received()).filter(({ event }) => event === 'batch.completed')).toHaveLength(1);
  });

  it('tells a process without the settings what it lacks, and lets it find duplicates all the same', async () => {
    const other = await startServer({ env: { ...server.env, ARCHIVE_URL: '', ARCHIVE_AFTER: '', ROLES: 'api' } });

    expect(await other.get('/v1/audit/events')).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining('ARCHIVE_URL') },
    });
    expect(await publish(other, messages.slice(0, 1))).toMatchObject([{ status: 'duplicate' }]);
    await other.stop();
  });

  describe('with the server stopped', () => {
    const DERIVED = [
      'archived_messages',
      'batches',
      'delivery_stats',
      'segment_contents',
      'segment_ids',
      'segment_names',
      'destination_health',
    ];
    const rowsOf = (env: Env, tables: string[]) =>
      Promise.all(tables.map((table) => sql(env.DATABASE_URL!, `SELECT t::text FROM ${table} AS t ORDER BY 1`)));

    async function copy(): Promise<{ env: Env; segments: string[] }> {
      const { folder, env } = newArchive();
      cpSync(archive.folder, folder, { recursive: true });
      return { env: { ...(await withCopy(server.env)), ...env }, segments: segmentsIn(folder) };
    }

    beforeAll(async () => {
      await waitFor(async () => (await server.query('SELECT FROM stats_changes')).length === 0);
      await server.stop();
    });

    it('verifies, and with --since-checkpoint needs no older segment', async () => {
      const { env, segments } = await copy();
      await expectToVerify(env);
      rmSync(segments[0]!);

      const { code, stdout } = await verify(env, '--since-checkpoint', fileWith(earlyCheckpoint));
      expect(stdout).toContain(`Not checked again: events 1 to ${earlyCheckpoint.size}`);
      expect(code).toBe(0);
    });

    it('names a segment that is missing, altered or falsely recorded', async () => {
      const { env, segments } = await copy();
      const [first = '', second = ''] = segments;
      writeFileSync(first, gzipSync(gunzipSync(readFileSync(first)).toString().replace('job_7', 'job_8')));
      rmSync(second);
      await sql(
        env.DATABASE_URL!,
        `INSERT INTO event_segments SELECT 3, last_position + 1, last_position + 2, now(), 1, '' FROM event_segments WHERE number = 2`,
      );

      const { code, stdout } = await verify(env);
      expect(stdout).toMatch(new RegExp(`${basename(first)}, of events 1 to \\d+, was altered`));
      expect(stdout).toMatch(new RegExp(`${basename(second)}, .* is missing`));
      expect(stdout).toContain(`of events ${earlyCheckpoint.size + 2} to ${earlyCheckpoint.size + 3}, is missing`);
      expect(code).toBe(1);
      expect(await runCli(['rebuild'], { env })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('nothing was rebuilt'),
      });
    });

    it('names an altered segment whose recorded digest was changed to fit, and events that should have stayed', async () => {
      const { env, segments } = await copy();
      const forged = gzipSync(
        gunzipSync(readFileSync(segments[1]!)).toString().replace('"requested"', '"endpoint_deleted"'),
      );
      writeFileSync(segments[1]!, forged);
      await sql(env.DATABASE_URL!, "UPDATE event_segments SET sha256 = encode(sha256($1), 'hex') WHERE number = 2", [
        forged,
      ]);
      await sql(env.DATABASE_URL!, 'SELECT delete_archived_events($1)', [waiting.delivery_ids]);
      await asSuperuser(
        env,
        "DELETE FROM events WHERE position = 1; UPDATE events SET actor = 'nobody' WHERE position = 2",
      );

      const { stdout } = await verify(env);
      expect(stdout).toContain(`event ${earlyCheckpoint.size + 1} was changed`);
      expect(stdout).toContain('Event 1 is missing from the database');
      expect(stdout).toContain('Event 2 was changed');
      expect(stdout).toContain(`${waiting.delivery_ids[0]} were deleted while it was still due`);
    });

    it('rebuilds statistics, dedup rows and the index from the segments, and brings nothing archived back', async () => {
      const { env } = await copy();
      const tables = [...DERIVED, 'messages', 'finished_deliveries', 'events'];
      await sql(
        env.DATABASE_URL!,
        'DELETE FROM delivery_stats WHERE pending + retrying + succeeded + cancelled + first_attempts_succeeded + first_attempts_failed = 0',
      );
      const whole = await rowsOf(env, tables);
      await sql(env.DATABASE_URL!, `TRUNCATE ${DERIVED.join()}, archived_stats, messages, finished_deliveries`);
      await sql(
        env.DATABASE_URL!,
        'INSERT INTO archived_messages VALUES (gen_random_uuid(), gen_random_uuid(), 9, false)',
      );

      const { stdout } = await verify(env);
      expect(stdout).toContain('The read model');
      expect(await runCli(['rebuild'], { env })).toMatchObject({ code: 0 });
      expect(await rowsOf(env, tables)).toEqual(whole);
      await expectToVerify(env);
    });

    it('deletes no event outside a segment and none of an account, whoever asks', async () => {
      const url = (await copy()).env.DATABASE_URL!;
      const asked = `ARRAY(SELECT stream FROM events WHERE stream NOT LIKE 'dlv_%' AND stream NOT LIKE 'bat_%' OR position > ${earlyCheckpoint.size + 1})`;

      expect(await sql(url, `SELECT FROM delete_archived_events(${asked})`)).toEqual([]);
      await expect(sql(url, "SELECT delete_archived_events('{}'); DELETE FROM events")).rejects.toThrow('append-only');
    });
  });
});
