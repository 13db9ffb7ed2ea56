import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { client, deliveryReaches, publish } from '../audit/scene.js';
import { newCustomer, runCli, startServer, waitFor, type Customer, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { archiveAll, archiveNow, expectToVerify, newArchive, segmentsIn } from './scene.js';

describe.skipIf(lacks('postgres'))('a search, with the archive on', () => {
  const archive = newArchive();
  let server: Server;
  let resending: Customer, wide: Customer, bare: Customer;
  let failed: any, resent: string, fannedOut: any, skipped: any, items: any[];
  const find = async (query: string) => (await server.get(`/v1/messages?${query}`)).body;
  const ODD_JOB = 'a "quoted" jöb';

  beforeAll(async () => {
    server = await startServer({ env: { ...archive.env, RETRY_SCHEDULE: '1ms' } });
    resending = await newCustomer(server, { script: [500, 500, 200] });
    [wide, bare] = [await newCustomer(server), await newCustomer(server, { endpoint: false })];
    await wide.addEndpoint('/second');
    const item = (job_id: string) => bare.job(job_id, { webhook_url: bare.receiver.url }, { batch_id: 'batch_1' });
    [failed, fannedOut, skipped] = await publish(server, [
      resending.job('job_1'),
      wide.job('job_1'),
      bare.job(ODD_JOB),
      ...['a', 'b', 'c'].map(item),
    ]);
    await deliveryReaches(server, resending.id, failed.delivery_ids[0], 'failed');
    await server.post(`${bare.path}/batches/batch_1/complete`);
    items = (await find('batch_id=batch_1')).data;
    await Promise.all([wide.received(), bare.received()]);
    const added = await resending.addEndpoint('/again');
    await server.post(`${resending.path}/messages/${failed.id}/resend`, { endpoint_id: added });
    resent = (await resending.deliveries())[0].id;
    await deliveryReaches(server, resending.id, resent, 'succeeded');
    await waitFor(async () => {
      await archiveAll(server);
      return (await server.query('SELECT FROM messages')).length === 0;
    });
  });

  it('finds a job in each account, with all its deliveries as they ended', async () => {
    const ofJob = { event: 'job.completed', job_id: 'job_1', batch_id: null };
    const succeeded = (id: string) => ({ id, status: 'succeeded' });
    expect(await find('job_id=job_1')).toEqual({
      data: [],
      next_cursor: null,
      archived: [
        { id: fannedOut.id, account_id: wide.id, ...ofJob, deliveries: fannedOut.delivery_ids.map(succeeded) },
        {
          id: failed.id,
          account_id: resending.id,
          ...ofJob,
          deliveries: [{ id: failed.delivery_ids[0], status: 'failed' }, succeeded(resent)],
        },
      ],
    });
  });

  it('finds the message by its own id, by any of its deliveries, and by a pasted job id', async () => {
    for (const q of [failed.id, failed.delivery_ids[0], ` ${resent} `]) {
      expect((await find(`q=${encodeURIComponent(q)}`)).archived).toMatchObject([{ id: failed.id }]);
    }
    for (const q of [skipped.id, `${ODD_JOB} `]) {
      expect((await find(`q=${encodeURIComponent(q)}`)).archived).toMatchObject([{ id: skipped.id, deliveries: [] }]);
    }
    expect(await find('q=job_never')).toEqual({ data: [], next_cursor: null, archived: [] });
    expect((await find('job_id=job_1&event=job.failed')).archived).toEqual([]);
    expect((await find('job_id=job_1&until=2020-01-01')).archived).toEqual([]);
  });

  it("shows a customer their own job, and nobody else's", async () => {
    const { key } = (await server.post('/v1/api-keys', { role: 'account', account_id: wide.id })).body;
    const own = async (q: string) => (await server.get(`${wide.path}/messages?q=${q}`, { key })).body.archived;
    expect(await own('job_1')).toMatchObject([{ id: fannedOut.id }]);
    expect([await own(failed.id), await own(resent)]).toEqual([[], []]);
  });

  it('pages through a batch that is partly archived, giving each message once', async () => {
    const [recent] = await publish(server, [
      bare.job('d', { webhook_url: bare.receiver.url }, { batch_id: 'batch_1' }),
    ]);
    const first = await find('batch_id=batch_1&limit=3');
    const second = await find(`batch_id=batch_1&limit=3&cursor=${first.next_cursor}`);

    const ids = [first, second].flatMap((page) => [...page.data, ...page.archived].map(({ id }) => id));
    expect(ids).toEqual([recent, ...items].map(({ id }) => id));
    expect([first.archived.length, second.next_cursor]).toEqual([2, null]);
  });

  it('is what `deliveries list --job` shows, with the way to each history', async () => {
    const { code, stdout, stderr } = await client(server, 'deliveries', 'list', '--job', 'job_1');
    expect(stdout).toMatch(new RegExp(`${resent} .* succeeded .*archived[^]*${failed.delivery_ids[0]} .* failed`));
    expect(stderr).toContain('audit replay');
    expect(code).toBe(0);
    const onlyFailed = await client(server, 'deliveries', 'list', '--job', 'job_1', '--status', 'failed');
    expect(onlyFailed.stdout.match(/dlv_\w+/g)).toEqual(failed.delivery_ids);
    expect((await client(server, 'deliveries', 'list', '--job', ODD_JOB)).stderr).toContain(
      `${skipped.id} (job.completed) was skipped`,
    );
  });

  it('says that it cannot know while an older segment is not indexed, which the archiver then does', async () => {
    await server.query('DELETE FROM segment_names; UPDATE segment_contents SET has_names = false');
    expect(await find('job_id=job_1')).toMatchObject({
      archived: [],
      archive_gap: expect.stringContaining('cannot know'),
    });
    await expectToVerify(server.env);

    expect((await runCli(['archive'], { env: server.env })).stdout).toMatch(/Indexed \d+ older segment/);
    const found = await find('job_id=job_1');
    expect([found.archived.length, found.archive_gap]).toEqual([2, undefined]);
    await expectToVerify(server.env);
  });

  it('names a segment that is missing, in the answer and the overview, until it is back', async () => {
    const [path = ''] = segmentsIn(archive.folder);
    const bytes = readFileSync(path);
    rmSync(path);
    const fresh = await startServer({ env: { ...server.env, ROLES: 'api' } });
    const damaged = async () => (await fresh.get('/v1/overview')).body.archive.damaged;

    expect((await fresh.get('/v1/messages?q=job_1')).body.archive_gap).toContain('is missing from the archive');
    expect(await damaged()).toEqual([expect.stringContaining('000000000000001.jsonl.gz')]);
    writeFileSync(path, bytes);
    await archiveNow(server.env);
    expect(await damaged()).toEqual([]);
    await fresh.stop();
  });
});
