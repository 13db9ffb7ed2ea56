import { beforeAll, describe, expect, it } from 'vitest';
import { Client, type DeliveryDetail, type DeliveryStatus } from '#client';
import { runCli, spawnCli, startServer, uniqueName, waitFor, type Child, type Exit } from '../harness/index.js';

let client: Client;
let env: Record<string, string>;

beforeAll(async () => {
  const server = await startServer({ env: { RETRY_SCHEDULE: '50ms,50ms' } });
  client = new Client({ url: server.url, key: server.adminKey });
  env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey };
});

function cli(...args: string[]): Promise<Exit> {
  return runCli(args, { env });
}

async function listen(...args: string[]): Promise<{ listener: Child; url: string }> {
  const listener = spawnCli(['listen', '--port', '0', ...args], { env });
  return { listener, url: (await listener.waitForOutput(/Listening on (\S+)/))[1] };
}

/** Publishes a job, and waits for its delivery to reach a status. */
async function deliver(account: string, url: string, status: DeliveryStatus, data = {}): Promise<DeliveryDetail> {
  const { delivery_ids } = await client.publish({
    event: 'job.completed',
    account_id: account,
    webhook_url: url,
    data: { job_id: uniqueName('job'), ...data },
  });
  return reaches(account, delivery_ids[0], status);
}

function reaches(account: string, id: string, status: DeliveryStatus): Promise<DeliveryDetail> {
  return waitFor(async () => {
    const delivery = await client.getDelivery(account, id);
    return delivery.status === status && delivery;
  });
}

describe('listen', () => {
  it('fails the first attempts when told to, and prints each as JSON', async () => {
    const account = uniqueName('acct');
    const { listener, url } = await listen('--account', account, '--fail', '2', '--status', '503', '--json');
    const { id, payload } = await deliver(account, url, 'succeeded');
    const { stdout } = await listener.stop();
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject(
      [503, 503, 200].map((answered, index) => ({
        delivery_id: id,
        attempt: index + 1,
        answered,
        verified: true,
        payload,
      })),
    );
  });

  it("follows the account's secret through a rotation", async () => {
    const { id: account } = await client.putAccount(uniqueName('acct'));
    const { url } = await listen('--account', account);
    await client.rotateSecret(account, { overlap_seconds: 0 });
    expect(await deliver(account, url, 'succeeded')).toMatchObject({ attempt_count: 1 });
  });

  it('verifies with an imported secret, and answers 401 to a request signed with another', async () => {
    const secret = 'a secret from the old system';
    const { id: account } = await client.putAccount(uniqueName('acct'), { secret });
    const { listener, url } = await listen('--secret', secret);
    await deliver(account, url, 'succeeded');
    expect(await deliver(uniqueName('acct'), url, 'failed')).toMatchObject({ last_status_code: 401 });
    await listener.waitForOutput(/signature verified[^]*BAD SIGNATURE/);
  });

  it('says when its port is taken, or its key is wrong', async () => {
    const { url } = await listen();
    expect(await cli('listen', '--port', new URL(url).port)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('address already in use. Try another --port.'),
    });
    expect(await cli('listen', '--port', '0', '--account', 'acct_1', '--key', 'wrong')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: .*401.*Check --key.*\n$/),
    });
  });
});

describe('deliveries', () => {
  const account = uniqueName('acct');
  let url: string;
  let listener: Child;
  let first: DeliveryDetail;
  let second: DeliveryDetail;

  beforeAll(async () => {
    ({ url, listener } = await listen('--fail', '3'));
    first = await deliver(account, url, 'failed', { title: '\x1b[2J\x9b31m' });
    second = await deliver(account, url, 'failed');
  });

  it('lists them newest first, and says when there are more', async () => {
    const { stdout, stderr } = await cli('deliveries', 'list', '--account', account, '--since', '1h', '--limit', '1');
    expect(stdout).toMatch(
      new RegExp(`^ID .*\n${second.id} .* job.completed +${second.job_id} +failed +3 +500 +${url}\n$`),
    );
    expect(stderr).toContain('--limit or --all');
  });

  it("needs no --account with the account's own key, or with a job's id", async () => {
    const { key } = await client.createApiKey({ role: 'account', account_id: account });
    const own = await cli('deliveries', 'list', '--key', key, '--json');
    expect(JSON.parse(own.stdout)).toMatchObject([{ id: second.id }, { id: first.id }]);
    const byJob = await cli('deliveries', 'list', '--job', first.job_id!, '--json');
    expect(JSON.parse(byJob.stdout)).toMatchObject([{ id: first.id }]);
    expect(await cli('deliveries', 'list')).toMatchObject({ code: 2, stderr: expect.stringContaining(account) });
  });

  it('says why a job has no delivery', async () => {
    const job_id = uniqueName('job');
    const { id } = await client.publish({ event: 'job.failed', account_id: account, data: { job_id } });
    const { code, stdout, stderr } = await cli('deliveries', 'list', '--job', job_id, '--json');
    expect({ code, stdout }).toEqual({ code: 0, stdout: '[]\n' });
    expect(stderr).toContain(`Message ${id} (job.failed) was skipped: `);
  });

  it("shows one by its id alone, with its attempts, and keeps a payload's escape sequences from the terminal", async () => {
    const { stdout } = await cli('deliveries', 'show', first.id);
    expect(stdout).toMatch(/^ +3 .* automatic +failed +500 /m);
    expect(stdout).toContain('Response: Failed on purpose.');
    for (const output of [stdout, listener.stdout]) expect(output).toContain('"title": "\\u001b[2J\\u009b31m"');
    expect(JSON.parse((await cli('deliveries', 'show', first.id, '--json')).stdout)).toEqual(first);
  });

  it('retries by id, going on past an unknown one, and then all that are still failed', async () => {
    const unknown = `dlv_${'0'.repeat(32)}`;
    expect(await cli('deliveries', 'retry', unknown, first.id)).toMatchObject({
      code: 1,
      stdout: 'Queued 1 retry.\n',
      stderr: expect.stringContaining(unknown),
    });
    await reaches(account, first.id, 'succeeded');

    const bulk = await cli('deliveries', 'retry', '--all', '--account', account, '--json');
    expect(bulk).toMatchObject({ code: 0, stdout: '{"count":1,"paused":0}\n' });
    await reaches(account, second.id, 'succeeded');
  });
});
