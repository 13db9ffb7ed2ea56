import { describe, expect, test } from 'vitest';
import { runCli } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { bodyOf, refusal, useService, type TestAccount } from './service.js';

const service = useService({ RETRY_SCHEDULE: '10ms' });
const LONG = { 'data.pages': { $gt: 100 } };
const AWS = { region: 'eu-west-1', access_key_id: 'DUMMYKEYID', secret_access_key: 'dummy-secret-key' };
// No account that has this URL is given a message.
const QUEUE = { url: 'http://127.0.0.1:4001/000000000000/jobs', type: 'sqs', aws: AWS };
const job = (job_id: string, pages: number) => ({ data: { job_id, pages } });
const post = (account: TestAccount, route: string, body: object, status = 202) =>
  bodyOf(status, service.api.post(`${account.path}/${route}`, body));
const jobsAt = ({ receiver }: any) => receiver.requests.map(({ json }: any) => json.data.job_id).sort();

test('a new endpoint for a FIFO queue is ordered, unless it says otherwise', async () => {
  const account = await service.newAccount();
  const isOrdered = async (fields: object) => (await post(account, 'endpoints', { ...QUEUE, ...fields }, 201)).ordered;
  const url = `${QUEUE.url}.fifo`;
  expect([await isOrdered({}), await isOrdered({ url }), await isOrdered({ url, ordered: false })]).toEqual([
    false,
    true,
    false,
  ]);
});

describe('a filter', () => {
  test('decides for its endpoint alone, and not for test sends, resends or per-request URLs', async () => {
    const account = await service.newAccount();
    const long = await account.addEndpoint(200, { filter: LONG });
    const other = await account.addEndpoint(200, { event_types: ['job.failed'] });

    const short = await account.publish(job('short', 100));
    expect(short).toMatchObject({ status: 'skipped', reason: 'filtered' });
    await account.publish(job('long', 101));
    await account.publish({ ...job('failed', 1), event: 'job.failed' });
    await account.publish({ ...job('own', 1), webhook_url: other.receiver.url });
    await account.deliveries('status=succeeded', 3);
    expect([jobsAt(long), jobsAt(other)]).toEqual([['long'], ['failed', 'own']]);

    await post(account, `messages/${short.id}/resend`, { endpoint_id: long.id });
    await post(account, `endpoints/${long.id}/test`, {});
    await account.deliveries('status=succeeded', 5);
    expect(await bodyOf(200, service.api.patch(long.path, { filter: {} }))).toMatchObject({ filter: null });
    expect(await account.publish(job('again', 1))).toMatchObject({ status: 'accepted' });
  });

  test('is obeyed by replay and recover, and only what passes is missed', async () => {
    const account = await service.newAccount();
    await account.publish(job('early_short', 1));
    await account.publish(job('early_long', 200));
    const endpoint = await account.addEndpoint(200, { filter: LONG, enabled: false });
    for (const pages of [1, 150, 500]) await account.publish(job(`missed_${pages}`, pages));
    expect((await service.api.get(`${account.path}/undelivered`)).body.data).toMatchObject([{ failed: 2 }]);

    await bodyOf(200, service.api.patch(endpoint.path, { enabled: true, filter: { 'data.pages': { $gte: 200 } } }));
    expect(await post(account, `endpoints/${endpoint.id}/recover`, {})).toMatchObject({ count: 1, filtered: 1 });
    await account.deliveries('status=succeeded', 1);
    const since = { since: '2020-01-01' };
    expect(await post(account, `endpoints/${endpoint.id}/recover`, { ...since, dry_run: true })).toMatchObject({
      count: 1,
    });
    expect(await post(account, `endpoints/${endpoint.id}/replay`, since)).toMatchObject({ count: 1, filtered: 3 });
    await account.deliveries('status=succeeded', 2);
    expect(jobsAt(endpoint)).toEqual(['early_long', 'missed_500']);
  });

  test('that cannot be used is refused with the cause, when it is saved or previewed', async () => {
    const { path } = await service.newAccount();
    for (const [route, rest] of [
      ['endpoints', { url: QUEUE.url }],
      ['endpoints/preview', {}],
    ] as const) {
      const refused = (filter: unknown) => refusal(service.api.post(`${path}/${route}`, { ...rest, filter }));
      expect((await refused({ event: { $regex: 'job' } })).filter).toContain('"$regex"');
      expect((await refused({ event: 'x'.repeat(4096) })).filter).toContain('4 KiB');
      expect((await refused('data.pages > 1')).filter).toBe('must be an object');
      const deep = JSON.stringify({ ...rest, template: 'deep' }).replace(
        '"deep"',
        '['.repeat(20_000) + ']'.repeat(20_000),
      );
      expect((await refusal(service.api.post(`${path}/${route}`, deep))).template).toContain('nested');
    }
  });
});

test('a preview shows examples, then the last 20 messages, and stores nothing', async () => {
  const account = await service.newAccount();
  const settings = { filter: LONG, template: { text: '{{data.job_id}} is ready', pages: '{{data.pages}}' } };
  const examples = await post(account, 'endpoints/preview', { type: 'slack', event_types: ['job.failed'] }, 200);
  expect(examples).toMatchObject({
    source: 'examples',
    data: [{ message_id: null, event: 'job.failed', passes: true }],
  });
  expect(examples.data[0].body).toHaveProperty('text');

  await account.publishMany(20);
  const { id: message_id } = await account.publish(job('long', 101));
  const headers = { 'Idempotency-Key': 'preview' };
  const { source, data } = await bodyOf(
    200,
    service.api.post(`${account.path}/endpoints/preview`, settings, { headers }),
  );
  expect([source, data.length]).toEqual(['messages', 20]);
  expect(data.slice(0, 2)).toMatchObject([
    { message_id, passes: true, body: { text: 'long is ready', pages: 101 } },
    { passes: false, body: null },
  ]);
  if (!lacks('postgres')) {
    expect(await service.server.query('SELECT FROM idempotency_keys WHERE account_id = $1', [account.id])).toEqual([]);
  }
  await bodyOf(404, service.api.post('/v1/accounts/acct_nobody/endpoints/preview', {}));
});

test('an access key goes with sqs and s3 only, and does not follow the URL to another origin', async () => {
  const { api } = service;
  const account = await service.newAccount();
  const add = (fields: object) => refusal(api.post(`${account.path}/endpoints`, { ...QUEUE, ...fields }));
  expect(await add({ aws: undefined })).toHaveProperty('aws');
  expect(await add({ type: 'webhook' })).toHaveProperty('aws');
  expect(await add({ headers: { authorization: 'x' } })).toHaveProperty('headers');
  expect(await add({ aws: { ...AWS, region: 'eu west' } })).toHaveProperty(['aws.region']);

  const { id, aws, etag } = await post(
    account,
    'endpoints',
    { ...QUEUE, aws: { ...AWS, region: ' EU-West-1\n' } },
    201,
  );
  const path = `${account.path}/endpoints/${id}`;
  expect(aws).toEqual({ region: 'eu-west-1', access_key_id: 'DUMMYKEYID' });
  expect(await bodyOf(200, api.patch(path, { aws }))).toMatchObject({ etag });
  expect(await refusal(api.patch(path, { aws: { ...aws, access_key_id: 'OTHER' } }))).toHaveProperty([
    'aws.secret_access_key',
  ]);
  const url = QUEUE.url.replace('4001', '4002');
  expect(await refusal(api.patch(path, { url }))).toHaveProperty('aws');
  expect(await refusal(api.patch(path, { url, aws }))).toHaveProperty(['aws.secret_access_key']);
  await bodyOf(200, api.patch(path, { url, aws: AWS }));

  await bodyOf(200, api.patch(path, { aws: { ...AWS, secret_access_key: 'another-dummy' } }));
  await expect
    .poll(() => service.server.logs.filter((line) => line.stream === id).at(-1)?.action)
    .toBe('credentials_set');
});

test.skipIf(lacks('postgres'))(
  'history has only digests of a filter, a template and a key, and verify holds rows to them',
  async () => {
    const { api, server } = service;
    const account = await service.newAccount();
    const settings = {
      url: QUEUE.url,
      filter: { 'data.team': 'private-team', event: 'job.failed' },
      template: ['private-text'],
    };
    const [shaped, deleted] = [
      await post(account, 'endpoints', settings, 201),
      await post(account, 'endpoints', settings, 201),
    ];
    const queue = await post(account, 'endpoints', QUEUE, 201);
    const path = `${account.path}/endpoints/${shaped.id}`;
    expect(shaped).toMatchObject(settings);
    await bodyOf(200, api.patch(path, { filter: { 'data.team': 'private-other' }, template: 'private-{{event}}' }));
    await bodyOf(204, api.delete(`${account.path}/endpoints/${deleted.id}`));
    expect(await bodyOf(200, api.get(path, await service.newKey('support')))).toMatchObject({ template: '***' });
    expect(JSON.stringify([await account.events(), server.logs])).not.toMatch(/private-|dummy|DUMMY/);
    const stored = await server.query(
      `SELECT filter, encode(template, 'escape') AS t, encode(aws, 'escape') AS a FROM endpoints WHERE account_id = $1`,
      [account.id],
    );
    expect(JSON.stringify(stored).match(/private-\w+|dummy/g)).toEqual(['private-other']);

    const verify = async () => (await runCli(['audit', 'verify'], { env: server.env })).stdout;
    expect(await verify()).toContain('Accounts, endpoints and keys are');
    await server.query(`UPDATE endpoints SET filter = '{"event":1}', template = NULL WHERE id = $1`, [
      shaped.id.slice(3),
    ]);
    await server.query(`UPDATE endpoints SET aws = url, type = 's3' WHERE id = $1`, [queue.id.slice(3)]);
    const findings = await verify();
    for (const finding of ['has filter', 'lacks its template', 'has type "s3"', 'another value for aws'])
      expect(findings).toContain(finding);
  },
);

test('the command line saves, shows, previews and removes them', async () => {
  const account = await service.newAccount();
  const env = { PDFRELAY_URL: service.server.url, PDFRELAY_API_KEY: service.server.adminKey };
  const run = (args: string[], input?: string) =>
    runCli(['endpoints', ...args, '--account', account.id], { env, input });
  const shaping = ['--filter', JSON.stringify(LONG), '--template', '@-'];
  const template = '\ufeff{"text": "{{data.job_id}}"}\r\n';
  await account.publish(job('short', 1));
  await account.publish(job('long', 101));
  expect((await run(['preview', ...shaping], template)).stdout).toMatch(/{"text":"long"}\s+msg_.*\(filtered\)/);
  expect(await run(['preview', '--filter', '{data.pages: 1}'])).toMatchObject({
    stderr: expect.stringContaining('must be JSON'),
  });

  const { id } = JSON.parse((await run(['create', QUEUE.url, ...shaping, '--json'], template)).stdout);
  expect((await run(['show', id])).stdout).toContain(JSON.stringify(LONG));
  const aws = ['--aws-region', AWS.region, '--aws-access-key-id', AWS.access_key_id, '--aws-secret-file', '-'];
  const { stdout } = await run(['update', id, '--type', 'sqs', ...aws, '--no-filter', '--json'], 'dummy-secret-key\n');
  expect(JSON.parse(stdout)).toMatchObject({ filter: null, type: 'sqs', template: { text: '{{data.job_id}}' } });
  const plain = await run(['update', id, '--type', 'webhook', '--no-aws', '--no-template', '--json']);
  expect(JSON.parse(plain.stdout)).toMatchObject({ type: 'webhook', aws: null, template: null });
});
