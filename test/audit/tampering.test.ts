import { beforeAll, describe, expect, it } from 'vitest';
import { makeCheckpoint } from '../../libs/audit/src/checkpoint/checkpoint.js';
import { SigningKey } from '../../libs/audit/src/checkpoint/signed-note.js';
import { leafHash } from '../../libs/audit/src/tree/hashes.js';
import { leafOf } from '../../libs/audit/src/tree/leaf.js';
import { TileSet } from '../../libs/audit/src/tree/tiles.js';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import { type Env, runCli, type Server, sql, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { startReceiver } from '../harness/receiver.js';
import {
  asSuperuser,
  client,
  fileWith,
  freshCheckpoint,
  job,
  PUBLIC_KEY,
  publicKeyOf,
  publish,
  withCopy,
} from './scene.js';

cleanUpAfterEachTest();

const OTHER_SEED = Buffer.alloc(32, 9);

/** What someone can do who has the database and the source code, but none of the service's keys. */
async function recomputeTree(url: string, key: SigningKey | null): Promise<void> {
  const events = await sql(url, 'SELECT * FROM events ORDER BY position');
  const leaves = events.map((e) =>
    leafHash(leafOf({ ...e, accountId: e.account_id, occurredAt: e.occurred_at, dataText: e.data })),
  );
  const tiles = new TileSet([]);
  for (const { level, index, hashes } of tiles.append(0, leaves)) {
    await sql(url, 'UPDATE audit_tiles SET hashes = $3 WHERE level = $1 AND index = $2', [level, index, hashes]);
  }
  const { root, note, public_key } = makeCheckpoint(
    { size: leaves.length, root: tiles.hashOf({ start: 0, end: leaves.length }) },
    key,
  );
  await sql(url, 'UPDATE audit_checkpoint SET root = $1, note = $2, public_key = $3', [root, note, public_key]);
}

const refusal = (server: Server) =>
  waitFor(() => server.logs.find(({ level, reason }) => level === 'error' && reason)?.reason);
const CHANGE_EVENT_40 = "UPDATE events SET actor = 'kafka' WHERE position = 40";

describe.skipIf(lacks('postgres'))('a superuser who changes the database', () => {
  let original: Env;
  let older: Env;
  let latest: any;
  let outcomes: any[];

  beforeAll(async () => {
    const receiver = await startReceiver({ status: 200, body: 'thanks' });
    const deliver = async (server: Server, count: number, round: number) => {
      const jobs = Array.from({ length: count }, (_, i) =>
        job(
          'acct_t',
          `job_${round}_${i}`,
          { webhook_url: receiver.url },
          { batch_id: 'batch_1', pad: 'x'.repeat(i * 1000) },
        ),
      );
      const published = await publish(server, jobs);
      await waitFor(async () => (await server.query('SELECT FROM open_deliveries')).length === 0);
      await server.stop();
      return published;
    };
    const first = await startServer();
    original = first.env;
    outcomes = await deliver(first, 40, 1);
    older = await withCopy(original);
    await deliver(await startServer({ env: original }), 10, 2);
    [latest] = await sql(original.DATABASE_URL!, 'SELECT size::int, root, note, public_key FROM audit_checkpoint');
  });

  async function findingsAfter(tampering: string | ((env: Env) => Promise<void>), ...args: string[]): Promise<string> {
    const env = await withCopy(original);
    await (typeof tampering === 'string' ? asSuperuser(env, tampering) : tampering(env));
    const { code, stdout, stderr } = await runCli(['audit', 'verify', ...args], { env });
    expect({ code, stderr }).toMatchObject({ code: 1, stderr: expect.not.stringContaining('error') });
    return stdout;
  }

  it('is not suspected when nothing was changed, and a stopped service has left no event unsigned', async () => {
    const { code, stdout } = await runCli(['audit', 'verify'], { env: original });
    expect(stdout).toMatch(new RegExp(`^OK: ${latest.size} events .*\n.*150 match their digests, 0 erased`));
    expect(stdout).toContain(`Signed by ${PUBLIC_KEY}`);
    expect(code).toBe(0);
  });

  it('is told what is not proved when the verifier has no key', async () => {
    const { stdout } = await runCli(['audit', 'verify'], { env: { DATABASE_URL: original.DATABASE_URL } });
    expect(stdout).toMatch(/for want of ENCRYPTION_KEY[^]*Not proved: no signature was checked/);
  });

  it('is caught changing any field of an event', async () => {
    const changes = [
      "stream = stream || 'x'",
      'version = 9',
      "type = 'DeliveryCancelled'",
      'account_id = NULL',
      "occurred_at = occurred_at + interval '1 millisecond'",
      "occurred_at = 'infinity'",
      "occurred_at = (occurred_at || ' BC')::timestamptz",
      "actor = 'kafka'",
      "data = replace(data, 'job_1', 'job_9')",
      "data = 'not JSON'",
      "data = '{}'",
    ];
    const found = await findingsAfter(
      changes.map((set, i) => `UPDATE events SET ${set} WHERE position = ${11 + i}`).join(';'),
    );
    expect(found.match(/(?<=Event )\d+(?= was changed)/g)).toEqual(changes.map((_, i) => String(11 + i)));
    expect(found).toContain('Restore the events from a backup');
  });

  it('is caught deleting, swapping and inserting events', async () => {
    const found = await findingsAfter(`
      DELETE FROM events WHERE position = 10;
      UPDATE events SET position = -position WHERE position IN (20, 21);
      UPDATE events SET position = 41 + position WHERE position < 0;
      UPDATE events SET position = -position - 1 WHERE position >= ${latest.size - 1};
      UPDATE events SET position = -position WHERE position < 0;
      INSERT INTO events VALUES (${latest.size - 1}, now(), 1, 'acct:x', 'AccountCreated', 'x', 'system', '{}'),
        (0, now(), 1, 'acct:y', 'AccountCreated', 'y', 'system', '{}')`);
    expect(found).toContain('event 10 is missing');
    expect(found).toMatch(/Event 20 was changed or replaced.*\n.*Event 21 was changed or replaced/);
    expect(found).toContain(`Event ${latest.size - 1} was changed or replaced`);
    expect(found).toContain(`Event ${latest.size + 1} was inserted`);
    expect(found).toContain('Event 0 was inserted');
  });

  it("is caught although Postgres's own hash function was made to lie", async () => {
    const found = await findingsAfter(`${CHANGE_EVENT_40};
      UPDATE bodies SET body = body || 'x' WHERE message_id = '${outcomes[39].id.slice(4)}';
      CREATE OR REPLACE FUNCTION pg_catalog.sha256(bytea) RETURNS bytea LANGUAGE sql AS 'SELECT NULL::bytea'`);
    expect(found).toMatch(/History: 1 finding.\n.*Event 40 was changed.*\n.*Stored payloads: 1 finding/);
  });

  it('is caught cutting the tail', async () => {
    const found = await findingsAfter('DELETE FROM events WHERE position > 90; UPDATE event_counter SET position = 90');
    expect(found).toContain(`History was cut: events 91 to ${latest.size} are missing`);
  });

  it('is caught rolling back to an older, genuine state, but only by a kept checkpoint', async () => {
    expect((await runCli(['audit', 'verify'], { env: older })).code).toBe(0);
    const { code, stdout } = await runCli(['audit', 'verify', '--checkpoint', fileWith(latest)], { env: older });
    expect(stdout).toMatch(
      new RegExp(`kept checkpoint covers ${latest.size} events, but this history ends at event \\d+`),
    );
    expect(code).toBe(1);
  });

  it('is caught changing a leaf hash to match', async () => {
    const found = await findingsAfter(async (env) => {
      await asSuperuser(env, `${CHANGE_EVENT_40}; CREATE TABLE kept AS TABLE audit_checkpoint`);
      await sql(env.DATABASE_URL!, 'CREATE TABLE upper AS SELECT * FROM audit_tiles WHERE level > 0');
      await recomputeTree(env.DATABASE_URL!, null);
      await asSuperuser(
        env,
        `DELETE FROM audit_tiles WHERE level > 0; INSERT INTO audit_tiles TABLE upper;
         DELETE FROM audit_checkpoint; INSERT INTO audit_checkpoint TABLE kept`,
      );
    });
    expect(found).toContain('The stored tree was changed over events 33 to 64');
  });

  it.each([
    ['another key', new SigningKey(OTHER_SEED), /checkpoint is not signed by a trusted key/],
    ['no key', null, /checkpoint (is not signed, so|has no signature, and no valid MAC)/],
  ])('is caught recomputing the whole tree with %s, and the service does not sign it', async (_, key, finding) => {
    let env!: Env;
    const found = await findingsAfter(
      async (copy) => {
        await asSuperuser((env = copy), CHANGE_EVENT_40);
        await recomputeTree(env.DATABASE_URL!, key);
      },
      '--checkpoint',
      fileWith(latest),
    );
    expect(found).toMatch(finding);
    expect(found).toContain(`Events 1 to ${latest.size} are not those that the kept checkpoint covers`);

    const server = await startServer({ env });
    expect(await refusal(server)).toMatch(finding);
    expect((await server.get('/v1/audit/checkpoint')).body.public_key).not.toBe(PUBLIC_KEY);
    await server.stop();
  });

  it('is caught changing or removing a payload, a response or a URL', async () => {
    const [a, b, c, d] = outcomes.map(({ id, delivery_ids }) => ({ id, uuid: id.slice(4), delivery: delivery_ids[0] }));
    const found = await findingsAfter(`
      UPDATE bodies SET body = body || 'x' WHERE message_id = '${a.uuid}';
      DELETE FROM bodies WHERE message_id = '${b.uuid}';
      UPDATE responses SET body = 'no' WHERE delivery_id = '${c.delivery.slice(4)}';
      UPDATE bodies SET webhook_url = (SELECT secret FROM accounts) WHERE message_id = '${d.uuid}'`);
    expect(found).toContain('Stored payloads: 4 findings');
    expect(found).toContain(`stored payload of ${a.id} was changed`);
    expect(found).toContain(`payload of ${b.id} is missing, and history holds no erasure`);
    expect(found).toContain(`stored response to attempt 1 of ${c.delivery} was changed`);
    expect(found).toContain(`stored webhook_url of ${d.id} was changed`);
  });

  it('is caught changing a row of the read model', async () => {
    const [{ id, delivery_ids }] = outcomes;
    const found = await findingsAfter(`
      UPDATE finished_deliveries SET status = 'failed' WHERE id = '${delivery_ids[0].slice(4)}';
      UPDATE messages SET job_id = 'job_x' WHERE id = '${id.slice(4)}';
      UPDATE batches SET failed_items = 3`);
    expect(found).toContain(
      `deliveries row of ${delivery_ids[0]} has status "failed", where the events give "succeeded"`,
    );
    expect(found).toContain(`messages row of ${id} has job_id "job_x"`);
    expect(found).toMatch(/batches row of bat_\w+ has failed_items 3, where the events give 0/);
    expect(found).toMatch(/delivery_stats row of acct_t for the minute/);
    expect(found).toContain('`pdfrelay-webhooks rebuild` puts the read model right');
  });

  it('cannot get a changed event signed by deleting the tree, unless the operator accepts history as it is', async () => {
    const env = await withCopy(original);
    await asSuperuser(env, `${CHANGE_EVENT_40}; TRUNCATE audit_tiles, audit_checkpoint`);
    const server = await startServer({ env });
    expect(await refusal(server)).toContain('The stored checkpoint was removed');
    await server.stop();
    expect(await sql(env.DATABASE_URL, 'TABLE audit_checkpoint')).toEqual([]);

    const accepting = await startServer({ env: { ...env, AUDIT_PREVIOUS_KEY: 'none' } });
    const checkpoint = await freshCheckpoint(accepting);
    expect(checkpoint).toMatchObject({ size: latest.size, public_key: PUBLIC_KEY });
    expect(checkpoint.root).not.toBe(latest.root);
    await accepting.stop();
  });

  it('is seen by an auditor who has only an export, and by the running service when the tree goes back', async () => {
    const env = await withCopy(original);
    await asSuperuser(env, `${CHANGE_EVENT_40}; CREATE TABLE kept AS TABLE audit_checkpoint`);
    const server = await startServer({ env });
    await publish(server, [job('acct_t', 'job_later')]);
    const input = (await client(server, 'audit', 'export')).stdout;
    const { stdout } = await runCli(['audit', 'verify', '-', '--public-key', PUBLIC_KEY], { input });
    expect(stdout).toMatch(/1 finding.\n.*line 40: event 40 was changed/);

    await asSuperuser(
      env,
      `
      UPDATE events SET actor = 'nobody' WHERE position > (SELECT size FROM kept);
      DELETE FROM audit_checkpoint; INSERT INTO audit_checkpoint TABLE kept`,
    );
    expect(await refusal(server)).toContain('History was rolled back, and altered too. Event 40 was changed');
    await server.stop();
  });

  it('is told from an operator who changes the signing key by AUDIT_PREVIOUS_KEY', async () => {
    const seed = OTHER_SEED.toString('base64');
    const env = { ...(await withCopy(original)), AUDIT_SIGNING_KEY: seed, AUDIT_PREVIOUS_KEY: PUBLIC_KEY };
    const server = await startServer({ env });
    await publish(server, [job('acct_t', 'job_later')]);
    expect((await freshCheckpoint(server)).public_key).toBe(publicKeyOf(seed));

    const keys = ['--public-key', publicKeyOf(seed), '--public-key', PUBLIC_KEY];
    const input = (await client(server, 'audit', 'export')).stdout;
    const { stdout } = await runCli(['audit', 'verify', '-', ...keys, '--checkpoint', fileWith(latest)], { input });
    expect(stdout).toContain(`Signed by ${publicKeyOf(seed)}.\nHistory only grew`);
    await server.stop();
  });
});
