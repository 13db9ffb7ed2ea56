import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CreateBucketCommand, ListObjectVersionsCommand, PutObjectLockConfigurationCommand } from '@aws-sdk/client-s3';
import { describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import { freshCheckpoint, publish, withCopy } from '../audit/scene.js';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import {
  createTopic,
  deliversOne,
  makeSmallDisk,
  newCustomer,
  spawnCli,
  sql,
  startProxy,
  startServer,
  temporaryFolder,
  TEST_ENV,
  waitFor,
  waitForMetric,
  connect,
  type Server,
} from '../harness/index.js';
import { startMinio } from '../harness/minio.js';
import { lacks } from '../harness/needs.js';
import { archiveAll, archiveNow, expectToVerify, newArchive, segmentsIn } from './scene.js';

cleanUpAfterEachTest();

const WAITING_FOR_LOCKS = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;

const failureLogged = (server: Server, cause: string) =>
  waitFor(() => server.logs.find((line) => line.msg.startsWith('archiving failed') && line.cause.includes(cause)));
const emptied = (server: Server) => waitFor(async () => (await server.query('SELECT FROM messages')).length === 0);

describe('the settings of the archive', () => {
  const url = pathToFileURL(temporaryFolder('unused')).href;

  it.each([
    [{ ARCHIVE_URL: url }, 'ARCHIVE_AFTER is required'],
    [{ ARCHIVE_AFTER: '30d' }, 'ARCHIVE_URL is required'],
    [{ ARCHIVE_URL: 'archive', ARCHIVE_AFTER: '30d' }, 'ARCHIVE_URL must be s3://'],
    [{ ARCHIVE_URL: url, ARCHIVE_AFTER: '30d', AUDIT_SIGNING_KEY: '' }, 'AUDIT_SIGNING_KEY is required'],
  ])('stop the start with %j', (env, message) => {
    expect(() => loadSettings({ ...TEST_ENV, DATABASE_URL: 'postgres://', ...env })).toThrow(message);
  });
});

it('archives in the background on the embedded database', async () => {
  const server = await startServer({ embedded: true, env: { ...newArchive().env, ARCHIVE_AFTER: '2s' } });
  const customer = await newCustomer(server);
  const [{ id, delivery_ids }] = await publish(server, [customer.job('job_1')]);

  await waitFor(async () => (await server.get(`${customer.path}/messages/${id}`)).status === 410);
  expect((await server.get(`/v1/audit/deliveries/${delivery_ids[0]}`)).body.state.status).toBe('succeeded');
  await server.stop();
  await expectToVerify(server.env);
});

describe.skipIf(lacks('postgres'))('archiving', () => {
  it.skipIf(lacks('minio'))(
    'waits out an S3 store that is down or silent, and writes each object once under a lock',
    async () => {
      const minio = await startMinio();
      const Bucket = 'history';
      await minio.client.send(new CreateBucketCommand({ Bucket, ObjectLockEnabledForBucket: true }));
      const Rule = { DefaultRetention: { Mode: 'COMPLIANCE', Days: 1 } } as const;
      await minio.client.send(
        new PutObjectLockConfigurationCommand({
          Bucket,
          ObjectLockConfiguration: { ObjectLockEnabled: 'Enabled', Rule },
        }),
      );
      const link = await startProxy(minio.origin);
      link.onData = (one) => one.cut();
      const env = {
        ...minio.env,
        AWS_ENDPOINT_URL: link.through(minio.origin),
        ARCHIVE_URL: `s3://${Bucket}/prod/webhooks/`,
        ARCHIVE_AFTER: '2s',
      };
      const server = await startServer({ env });
      const customer = await newCustomer(server);
      const [first] = await publish(server, [customer.job('job_1')]);

      await failureLogged(server, 's3://history/prod/webhooks cannot be read');
      await waitForMetric(server, 'archive_failing', 1);
      let isWaiting = false;
      link.onData = (one) => {
        one.freeze();
        isWaiting = true;
      };
      await waitFor(() => isWaiting);
      await deliversOne(server);
      expect(await server.query('SELECT FROM messages')).toHaveLength(2);
      expect(await server.stop()).toMatchObject({ code: 0 });

      link.onData = undefined;
      const servers = await Promise.all([1, 2].map(() => startServer({ env: server.env })));
      await emptied(server);
      await waitForMetric(servers[0]!, 'archive_failing', 0);
      expect((await servers[1]!.get(`/v1/audit/deliveries/${first.delivery_ids[0]}`)).body.events).toHaveLength(2);
      await Promise.all(servers.map((one) => one.stop()));
      await expectToVerify(server.env);
      const { Versions = [] } = await minio.client.send(new ListObjectVersionsCommand({ Bucket }));
      expect(Versions[0]?.Key).toBe('prod/webhooks/000000000000001.jsonl.gz');
      expect(Versions).toHaveLength((await server.query('SELECT FROM event_segments')).length);
    },
  );

  it.skipIf(lacks('small-disk'))(
    'leaves no part of a segment on a full disk, and goes on when there is room',
    async () => {
      const disk = await makeSmallDisk(1);
      disk.fill();
      const folder = join(disk.folder, 'archive');
      const server = await startServer({ env: { ARCHIVE_URL: pathToFileURL(folder).href, ARCHIVE_AFTER: '2s' } });
      await publish(server, [(await newCustomer(server)).job('job_1')]);

      await failureLogged(server, 'no space left');
      expect(segmentsIn(folder)).toEqual([]);
      disk.free();
      await emptied(server);
      await server.stop();
    },
  );

  it('goes on after a kill before a segment was recorded, and after one in the middle of deleting', async () => {
    const { folder, env } = newArchive();
    const server = await startServer({ env });
    const customer = await deliversOne(server);
    await freshCheckpoint(server);
    const blocker = await connect(server.env.DATABASE_URL!);

    for (const table of ['segment_ids', 'archived_stats']) {
      await blocker.query(`BEGIN; LOCK ${table}`);
      const run = spawnCli(['archive'], { env: { ...server.env, ARCHIVE_AFTER: '1ms' } });
      const [{ pid }] = await waitFor(async () => {
        const waiting = await server.query(WAITING_FOR_LOCKS);
        return waiting.length > 0 && waiting;
      });
      await run.stop('SIGKILL');
      // Its COMMIT is already on the wire, and would go through if the session lived.
      await server.query('SELECT pg_terminate_backend($1, 30000)', [pid]);
      await blocker.query('ROLLBACK; UPDATE task_leases SET held_until = now()');
      expect(await server.query('SELECT FROM messages')).not.toEqual([]);
      await publish(server, [customer.job(`job_${table}`)]);
      await customer.received();
      await freshCheckpoint(server);
    }
    const written = readFileSync(segmentsIn(folder)[0]!);

    expect(await archiveAll(server)).toContain('removed 3 messages');
    expect(readFileSync(segmentsIn(folder)[0]!)).toEqual(written);
    await server.stop();
    await expectToVerify(server.env);
  });

  it('stops at a segment of the history that a restore undid, at a changed event, and at another folder', async () => {
    const { folder, env } = newArchive();
    const original = await startServer({ env });
    await deliversOne(original);
    await original.stop();
    const [backup, tampered] = [await withCopy(original.env), await withCopy(original.env)];
    const [onward, restored] = await Promise.all([startServer({ env: original.env }), startServer({ env: backup })]);
    await Promise.all([deliversOne(onward), deliversOne(restored)]);
    await archiveAll(onward);
    await deliversOne(onward);
    await Promise.all([onward.stop(), restored.stop()]);
    const elsewhere = newArchive();
    await sql(
      tampered.DATABASE_URL,
      `ALTER TABLE events DISABLE TRIGGER USER; UPDATE events SET actor = 'nobody' WHERE position = 3`,
    );

    const runs = [
      await archiveNow(backup),
      await archiveNow({ ...tampered, ...elsewhere.env }),
      await archiveNow({ ...original.env, ...elsewhere.env }),
    ];

    expect(runs).toMatchObject([
      { code: 1, stderr: expect.stringContaining('000000000000001.jsonl.gz already exists with other content') },
      { code: 1, stderr: expect.stringContaining('event 3 was changed') },
      { code: 1, stderr: expect.stringContaining('is missing from the archive') },
    ]);
    expect(await restored.query('SELECT FROM messages')).toHaveLength(2);
    expect(segmentsIn(folder)).toHaveLength(1);
    expect(() => segmentsIn(elsewhere.folder)).toThrow('ENOENT');
  });

  it.skipIf(lacks('kafka'))('takes a rejected record only once it is closed and erased', async () => {
    const topic = await createTopic();
    const server = await startServer({ env: { ...newArchive().env, ...topic.env } });
    await topic.produce([{ account_id: 'acct_r' }, { account_id: 'acct_r', second: 'invalid' }]);
    await topic.consumed();
    const [dismissed, open] = await server.list('/v1/rejected-messages');
    await server.post(`/v1/rejected-messages/${dismissed.id}/dismiss`);

    expect(await archiveAll(server)).not.toContain('rejected record');
    await server.delete('/v1/accounts/acct_r/payloads');
    expect(await archiveAll(server)).toContain('1 rejected record');
    expect(await server.list('/v1/rejected-messages')).toMatchObject([{ id: open.id, status: 'open' }]);
    const history = await server.list(`/v1/audit/events?stream=${dismissed.id}`);
    expect(history.map(({ type }) => type)).toEqual(['MessageRejected', 'RecordDismissed']);
    await server.stop();
    await expectToVerify(server.env);
  });

  it('answers a duplicate that arrives while its original is leaving', async () => {
    const server = await startServer({ env: newArchive().env });
    const customer = await newCustomer(server);
    const [{ id }] = await publish(server, [customer.job('job_1')]);
    await customer.received();
    await freshCheckpoint(server);
    const blocker = await connect(server.env.DATABASE_URL!);
    const waiters = async (): Promise<number> => (await server.query(WAITING_FOR_LOCKS)).length;
    await blocker.query('BEGIN; LOCK archived_stats');
    const archiving = archiveNow(server.env);
    await waitFor(async () => (await waiters()) === 1);
    const publishing = publish(server, [customer.job('job_1')]);
    await waitFor(async () => (await waiters()) === 2);
    await blocker.query('ROLLBACK');

    expect(await publishing).toMatchObject([{ id, status: 'duplicate' }]);
    expect((await archiving).stdout).toContain('removed 1 message');
    await server.stop();
  });
});
