import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { connect, type Env, runCli, type Server, spawnCli, sql, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { type Receiver, startReceiver } from '../harness/receiver.js';
import { asSuperuser, deliveryReaches, job, publish, withCopy } from './scene.js';

const DERIVED = ['finished_deliveries', 'open_deliveries', 'messages', 'batches', 'delivery_stats'];
const ACCOUNTS = ['acct_0', 'acct_1', 'acct_2'];

async function rowsOf(env: Env): Promise<Record<string, string[]>> {
  const read = async (table: string) =>
    (await sql(env.DATABASE_URL!, `SELECT t::text FROM ${table} t ORDER BY 1`)).map(({ t }) => t);
  return Object.fromEntries(await Promise.all(DERIVED.map(async (table) => [table, await read(table)])));
}

/** Nothing is in flight or about to be cancelled, and all that is still due is an hour away. */
function settled(server: Server): Promise<boolean> {
  const busy = `SELECT FROM open_deliveries WHERE state IS DISTINCT FROM 'waiting' OR due_at < now() + interval '30 minutes'
                OR lane IN (SELECT id FROM endpoints WHERE NOT enabled) UNION ALL SELECT FROM stats_changes`;
  return waitFor(async () => (await server.query(busy)).length === 0);
}

/** Publishes, retries, cancels, and changes endpoints at random. Many a step is refused, which is part of the run. */
async function randomRun(server: Server, origin: string): Promise<void> {
  const urls = ['ok', 'down', 'flaky'].map((path) => `${origin}/${path}`);
  const [deliveries, messages, endpoints]: string[][] = [[], [], []];
  const dice = fc.sample(fc.noBias(fc.tuple(fc.nat(19), fc.nat(999), fc.nat(999))), { seed: 4, numRuns: 260 });
  for (const [step, [kind, a, b]] of dice.entries()) {
    const account = ACCOUNTS[a % 3];
    const base = `/v1/accounts/${account}`;
    const pick = (paths: string[]) => paths.filter((path) => path.startsWith(base)).at(-1 - (b % 3)) ?? '/v1/none';
    if (kind < 10) {
      const route = [{}, {}, {}, { webhook_url: urls[(a % 7) % 3] }, { webhook_url: 'ftp://unusable' }][b % 5];
      const event = ['job.completed', 'job.failed', 'batch.item.completed'][b % 3];
      const fields = {
        ...route,
        event,
        id: a % 4 ? null : `key_${step}`,
        batch_size: 4,
        item_events: a % 2 ? true : null,
      };
      const [outcome] = await publish(server, [
        job(account, `job_${step}`, fields, b % 3 ? { batch_id: `b${b % 7}` } : {}),
      ]);
      messages.push(`${base}/messages/${outcome.id}`);
      deliveries.push(...outcome.delivery_ids.map((id: string) => `${base}/deliveries/${id}`));
    } else if (kind < 12) await server.post(`${pick(deliveries)}/retry`);
    else if (kind < 14) await server.post(`${pick(deliveries)}/cancel`);
    else if (kind < 16)
      endpoints.push(`${base}/endpoints/${(await server.post(`${base}/endpoints`, { url: urls[b % 3] })).body.id}`);
    else if (kind === 16) await server.patch(pick(endpoints), a % 2 ? { url: urls[b % 3] } : { enabled: b % 2 === 0 });
    else if (kind === 17) await (a % 2 ? server.delete(pick(endpoints)) : server.post(`${pick(endpoints)}/test`));
    else if (kind === 18)
      await server.post(`${pick(messages)}/resend`, { endpoint_id: pick(endpoints).split('/').at(-1) });
    else await server.post(`${pick(endpoints)}/replay`, { since: '2020-01-01' });
  }
}

describe.skipIf(lacks('postgres'))('rebuild', () => {
  let receiver: Receiver;
  let original: Env;
  let rows: Record<string, string[]>;
  let folds: { state: any; row: any }[];

  beforeAll(async () => {
    receiver = await startReceiver(({ path, headers }) =>
      path === '/hang'
        ? 'hang'
        : path === '/ok' || (path === '/flaky' && headers['x-pdfrelay-attempt'] !== '1')
          ? 200
          : 500,
    );
    const server = await startServer({ env: { RETRY_SCHEDULE: '30ms,1h' } });
    await randomRun(server, receiver.origin);
    await settled(server);
    folds = [];
    for (const account of ACCOUNTS) {
      for (const row of await server.list(`/v1/accounts/${account}/deliveries`)) {
        folds.push({ row, state: (await server.get(`/v1/audit/deliveries/${row.id}`)).body.state });
      }
    }
    await server.stop();
    original = server.env;
    rows = await rowsOf(original);
  });

  it('starts from a run with every kind of thing in it', async () => {
    const types = await sql(original.DATABASE_URL!, 'SELECT DISTINCT type FROM events');
    expect(types.map(({ type }) => type)).toEqual(
      expect.arrayContaining([
        'AttemptSucceeded',
        'AttemptFailed',
        'RetryRequested',
        'DeliveryCancelled',
        'MessageSkipped',
        'BatchCompleted',
      ]),
    );
    for (const table of DERIVED) expect(rows[table].length).toBeGreaterThan(3);
  });

  it("finds every delivery's fold equal to its row", () => {
    expect(folds).toHaveLength(rows.open_deliveries.length + rows.finished_deliveries.length);
    for (const { state, row } of folds) {
      expect({ ...row, origin: new URL(row.url).origin, version: state.version }).toMatchObject(state);
    }
  });

  it('gives emptied tables back row for row', async () => {
    const env = await withCopy(original);
    await sql(env.DATABASE_URL, `TRUNCATE ${DERIVED.join()}`);
    const { code, stdout } = await runCli(['rebuild'], { env: { DATABASE_URL: env.DATABASE_URL } });
    expect(await rowsOf(env)).toEqual(rows);
    // A minute's row of statistics is put right once for its deliveries, and once for its attempts.
    const twice = await sql(
      env.DATABASE_URL,
      `SELECT FROM delivery_stats WHERE grain = 'minute' AND pending + retrying + succeeded + failed + cancelled > 0
       AND first_attempts_succeeded + first_attempts_failed + later_attempts_succeeded + later_attempts_failed > 0`,
    );
    // The attempts that are counted again also reach the totals, which had kept them.
    const totals = await sql(
      env.DATABASE_URL,
      'SELECT FROM total_stats WHERE first_attempts_succeeded + first_attempts_failed + later_attempts_succeeded + later_attempts_failed > 0',
    );
    const count = Object.values(rows).flat().length + twice.length + totals.length;
    expect(stdout).toContain(`${count.toLocaleString('en')} rows had to be put right`);
    expect(code).toBe(0);
  });

  it('puts changed rows right, and removes those that no event accounts for', async () => {
    const env = await withCopy(original);
    const copyOneRow = (table: string, changes: string) =>
      `CREATE TEMP TABLE copy AS SELECT * FROM ${table} LIMIT 1; UPDATE copy SET ${changes};
       INSERT INTO ${table} TABLE copy; DROP TABLE copy`;
    await sql(
      env.DATABASE_URL,
      [
        copyOneRow('finished_deliveries', 'id = gen_random_uuid()'),
        copyOneRow('open_deliveries', 'id = gen_random_uuid()'),
        copyOneRow(
          'open_deliveries',
          "id = (SELECT id FROM finished_deliveries WHERE status = 'succeeded' ORDER BY id LIMIT 1)",
        ),
        copyOneRow('batches', 'id = gen_random_uuid()'),
        copyOneRow('delivery_stats', "bucket = '2001-01-01Z'"),
        "UPDATE finished_deliveries SET status = 'pending', last_duration_ms = NULL WHERE status = 'succeeded'",
        "UPDATE open_deliveries SET state = 'ready' WHERE hashtext(id::text) % 2 <> 0",
        'UPDATE open_deliveries SET due_at = now() WHERE hashtext(id::text) % 2 = 0',
        'UPDATE batches SET message_id = NULL',
        'UPDATE delivery_stats SET succeeded = succeeded + 1',
        "UPDATE messages SET reason = NULL, delivery_ids = '{}'",
        // This row keeps the dedup key that the right row needs.
        'UPDATE messages SET id = gen_random_uuid() WHERE id = (SELECT id FROM messages LIMIT 1)',
      ].join(';'),
    );
    await runCli(['rebuild'], { env });
    expect(await rowsOf(env)).toEqual(rows);
  });

  it('refuses a damaged history, and when forced leaves the rows of the damaged stream alone', async () => {
    const env = await withCopy(original);
    const { id } = folds.find(({ state }) => state.version > 2)!.state;
    await asSuperuser(env, `DELETE FROM events WHERE stream = '${id}' AND version = 2`);
    expect(await runCli(['rebuild'], { env })).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/event \d+ is missing/),
    });
    const { code, stdout } = await runCli(['rebuild', '--force'], { env });
    expect(stdout).toContain(`of ${id} cannot be folded: its version is 3, where 2 belongs`);
    expect(await rowsOf(env)).toEqual(rows);
    expect(code).toBe(1);
  });

  it('can be killed half way and run again', async () => {
    const env = await withCopy(original);
    await sql(env.DATABASE_URL, `TRUNCATE ${DERIVED.join()}`);
    const blocker = await connect(env.DATABASE_URL);
    await blocker.query('BEGIN; LOCK batches IN EXCLUSIVE MODE');
    const child = spawnCli(['rebuild'], { env });
    await waitFor(async () => (await sql(env.DATABASE_URL, 'SELECT FROM messages')).length === rows.messages.length);
    await child.stop('SIGKILL');
    await blocker.query('ROLLBACK');
    expect(await rowsOf(env)).toEqual({ ...rows, batches: [], delivery_stats: [] });
    await runCli(['rebuild'], { env });
    expect(await rowsOf(env)).toEqual(rows);
  });

  it('runs beside live traffic: nothing is sent twice, and what was due is still due', async () => {
    const env = await withCopy(original);
    const server = await startServer({ env: { ...env, REQUEST_TIMEOUT: '10m' } });
    const sentBefore = receiver.requests.length;
    const [inFlight] = await publish(server, [
      job('acct_live', 'job_hang', { webhook_url: `${receiver.origin}/hang` }),
    ]);
    const [hanging] = await receiver.waitFor(1, ({ path }) => path === '/hang');
    await server.query(`
      DELETE FROM finished_deliveries; DELETE FROM open_deliveries WHERE lease_token IS NULL; DELETE FROM messages;
      DELETE FROM batches; DELETE FROM delivery_stats`);
    // With its row gone, the service cannot know this message for a duplicate, and history gets it a second time.
    const again = job('acct_live', 'job_hang', { webhook_url: `${receiver.origin}/ok` });
    await publish(server, [again]);

    let published = 1;
    const commands = [spawnCli(['rebuild'], { env }), spawnCli(['rebuild'], { env })];
    const keepBusy = async (busy: () => boolean) => {
      for (; busy(); published += 5) {
        const fields = { webhook_url: `${receiver.origin}/ok` };
        await publish(
          server,
          Array.from({ length: 5 }, (_, i) => job('acct_live', `job_${published + i}`, fields, { batch_id: 'live' })),
        );
        await waitFor(() => receiver.requests.length > sentBefore + published);
      }
    };
    await keepBusy(() => commands.some(({ isRunning }) => isRunning));
    for (const { exited } of commands) expect(await exited).toMatchObject({ code: 0 });
    const verify = spawnCli(['audit', 'verify'], { env });
    await keepBusy(() => verify.isRunning);
    expect(await verify.exited).toMatchObject({ code: 0, stdout: expect.stringMatching(/^OK/) });

    hanging.answer(200);
    await deliveryReaches(server, 'acct_live', inFlight.delivery_ids[0], 'succeeded');
    await settled(server);
    expect(receiver.requests.length - sentBefore).toBe(published + 1);
    expect((await rowsOf(env)).open_deliveries).toEqual(rows.open_deliveries);
    expect((await publish(server, [again]))[0].status).toBe('duplicate');
    await server.stop();
  });
});
