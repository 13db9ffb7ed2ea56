import { beforeAll, describe, expect, it } from 'vitest';
import { Client } from '#client';
import { newCustomer, runCli, startServer, uniqueName, waitFor } from '../harness/index.js';
import type { Customer, Exit, Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { runInTerminal } from './in-terminal.js';

const HOSTILE = 'Evil\x1b[2J\nLtd';
const ESCAPED = 'Evil\\u001b[2J\\nLtd';

let server: Server;
let client: Client;
let env: Record<string, string>;

beforeAll(async () => {
  server = await startServer({ env: { RETRY_SCHEDULE: '1h' } });
  client = new Client({ url: server.url, key: server.adminKey });
  env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey };
});

function cli(...args: string[]): Promise<Exit> {
  return runCli(args, { env });
}

async function json(...args: string[]): Promise<any> {
  const { code, stdout, stderr } = await cli(...args, '--json');
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A customer whose endpoint answers 503, with deliveries that wait for their retry. */
async function failingCustomer(jobs: number): Promise<Customer> {
  const customer = await newCustomer(server, { script: 503 });
  const messages = Array.from({ length: jobs }, (_, index) => customer.job(`job_${index}`));
  await server.post('/v1/messages', messages);
  await waitFor(async () => (await customer.deliveries()).every(({ status }) => status === 'retrying'));
  await waitFor(async () => (await client.listFailingDestinations(customer.id)).data.length === 1);
  return customer;
}

describe('accounts', () => {
  it('creates, finds and shows one, keeping its name from the terminal and its secret for when it is asked', async () => {
    const id = uniqueName('acct');
    expect(await json('accounts', 'create', id, '--name', HOSTILE)).toMatchObject({ id, name: HOSTILE });
    const [again, list, show, secret] = await Promise.all([
      cli('accounts', 'create', id),
      cli('accounts', 'list', id),
      cli('accounts', 'show', id),
      cli('accounts', 'secret', id),
    ]);
    expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });
    expect(list.stdout.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^ID /),
      expect.stringContaining(ESCAPED),
    ]);
    expect(show.stdout).toContain(ESCAPED);
    expect(show.stdout).not.toContain('whsec_');
    expect(secret.stdout).toBe(`${(await client.getSecret(id)).secret}\n`);
  });

  it('sets a payload retention only with --yes, and creates no account for a mistyped id', async () => {
    const { id } = await client.putAccount(uniqueName('acct'));
    const [unasked, mistyped] = await Promise.all([
      cli('accounts', 'update', id, '--payload-retention', '7d'),
      cli('accounts', 'update', `${id}x`, '--name', 'X'),
    ]);
    expect(unasked).toMatchObject({ code: 2, stderr: expect.stringMatching(/erased for good.*--yes/) });
    expect(mistyped).toMatchObject({ code: 1, stderr: expect.stringContaining('404') });
    expect((await client.listAccounts({ q: id })).data).toMatchObject([{ id, payload_retention: null }]);

    const update = ['accounts', 'update', id, '--yes', '--payload-retention'];
    expect(await json(...update, '7d')).toMatchObject({ payload_retention: '7d' });
    expect(await json(...update, 'default')).toMatchObject({ payload_retention: null });
  });

  it('pauses for a while from now, and sends what waited at resume', async () => {
    const customer = await newCustomer(server);
    const { paused_until } = await json('accounts', 'pause', customer.id, '--until', '2h');
    expect((Date.parse(paused_until) - Date.now()) / 3_600_000).toBeCloseTo(2, 1);
    await server.post('/v1/messages', customer.job('job_held'));
    expect((await cli('accounts', 'show', customer.id)).stdout).toMatch(/^State +paused until /m);
    expect(customer.receiver.requests).toEqual([]);

    expect(await cli('accounts', 'resume', customer.id)).toMatchObject({ code: 0 });
    expect(await customer.receivedJobs()).toEqual(['job_held']);
  });

  it('closes one only with --yes when there is no terminal', async () => {
    const { id } = await client.putAccount(uniqueName('acct'));
    const unasked = await runCli(['accounts', 'close', id], { env, input: 'y\n' });
    expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
    expect(await client.getAccount(id)).toMatchObject({ closed_at: null });
    expect(await json('accounts', 'close', id, '--yes')).toMatchObject({ closed_at: expect.any(String) });
  });

  it.skipIf(lacks('python3'))('asks in a terminal, where only a yes closes', async () => {
    const { id } = await client.putAccount(uniqueName('acct'), { name: HOSTILE });
    const declined = await runInTerminal(['accounts', 'close', id], env, '\n');
    expect(declined).toMatchObject({ code: 1, stdout: expect.stringMatching(/Go ahead\?[^]*nothing changed/) });
    expect(declined.stdout).toContain(ESCAPED);
    expect(await client.getAccount(id)).toMatchObject({ closed_at: null });

    expect(await runInTerminal(['accounts', 'close', id], env, 'y\n')).toMatchObject({ code: 0 });
    expect(await client.getAccount(id)).toMatchObject({ closed_at: expect.any(String) });
  });
});

describe('endpoints', () => {
  it('creates one, and changes, tests and deletes it by its id alone', async () => {
    const { id: account, receiver } = await newCustomer(server, { endpoint: false });
    await client.putAccount(account);
    const fields = ['--events', 'job.failed, job.completed', '--rate-limit', '5', '-H', 'X-Token: a:b'];
    const { id, ...created } = await json('endpoints', 'create', receiver.url, '--account', account, ...fields);
    expect(created).toMatchObject({ event_types: ['job.failed', 'job.completed'], rate_limit: 5 });

    const moved = `${receiver.origin}/moved`;
    expect(await cli('endpoints', 'update', id, '--url', moved, '--enable')).toMatchObject({ code: 2 });
    expect(receiver.requests).toEqual([]);
    const changes = ['--new-url', moved, '--events', 'all', '--rate-limit', 'none', '--description', HOSTILE];
    expect(await json('endpoints', 'update', id, ...changes)).toMatchObject({ event_types: null, rate_limit: null });
    const [show, list] = await Promise.all([
      cli('endpoints', 'show', id),
      cli('endpoints', 'list', '--account', account),
      cli('endpoints', 'test', id),
    ]);
    expect(show.stdout).toContain(ESCAPED);
    expect(list.stdout).toMatch(new RegExp(`^${id} +enabled +all +${moved}$`, 'm'));
    expect(await receiver.waitFor()).toMatchObject([{ path: '/moved', headers: { 'x-token': 'a:b' } }]);
    expect(await json('endpoints', 'update', id, '--no-headers', '--disable')).toMatchObject({
      headers: [],
      enabled: false,
    });

    expect(await cli('endpoints', 'delete', id)).toMatchObject({ code: 2 });
    expect(await cli('endpoints', 'delete', id, '--yes')).toMatchObject({ code: 0 });
    expect((await client.listEndpoints(account)).data).toEqual([]);
  });

  it("pauses and resumes with the account's own key, and says when the account is still paused", async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const id = await customer.addEndpoint();
    const { key } = await client.createApiKey({ role: 'account', account_id: customer.id });
    expect(await json('endpoints', 'pause', id, '--key', key)).toMatchObject({ paused: true, paused_until: null });
    await client.pauseAccount(customer.id);
    const { stderr } = await cli('endpoints', 'resume', id, '--key', key);
    expect(stderr).toContain(`its account, ${customer.id}, is paused`);
    expect(await client.getEndpoint(customer.id, id)).toMatchObject({ paused: false });
  });

  it('replays what came before the endpoint, after a dry run that sends nothing', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    await server.post('/v1/messages', customer.job('job_early'));
    const replay = ['endpoints', 'replay', await customer.addEndpoint(), '--since', '1h'];
    expect((await cli(...replay, '--dry-run')).stdout).toBe('Would queue 1 message.\n');
    expect(await customer.deliveries()).toEqual([]);
    expect(await json(...replay)).toMatchObject({ count: 1 });
    expect(await customer.receivedJobs()).toEqual(['job_early']);
  });

  it('recovers one from its outage', async () => {
    const customer = await failingCustomer(2);
    const [{ id }] = (await client.listEndpoints(customer.id)).data;
    customer.receiver.respond(200);
    expect((await cli('endpoints', 'recover', id, '--dry-run')).stdout).toMatch(/^Would queue 2 messages, from /);
    expect(customer.receiver.requests).toHaveLength(2);
    expect(await json('endpoints', 'recover', id)).toMatchObject({ count: 2 });
    expect(await customer.received()).toHaveLength(4);
  });
});

describe('keys', () => {
  it('prints a new key alone, lists it with its expiry, and revokes it only with --yes', async () => {
    const created = await cli('keys', 'create', '--role', 'support', '--name', HOSTILE, '--expires', '90d');
    const key = created.stdout.trimEnd();
    const { id, expires_at } = await new Client({ url: server.url, key }).getMe();
    expect(Math.round((Date.parse(expires_at!) - Date.now()) / 86_400_000)).toBe(90);

    const [list, unasked, byKey] = await Promise.all([
      cli('keys', 'list', '--kind', 'key'),
      cli('keys', 'revoke', id),
      cli('keys', 'revoke', key, '--yes'),
    ]);
    expect(list.stdout).toMatch(
      new RegExp(`^${id} +key +support +- +${expires_at!.slice(0, 19)}Z .*Evil\\\\u001b`, 'm'),
    );
    expect([unasked.code, byKey.code]).toEqual([2, 2]);
    expect(byKey.stderr).not.toContain(key);

    const unknown = `key_${'1'.repeat(32)}`;
    expect(await cli('keys', 'revoke', unknown, id, '--yes')).toMatchObject({
      code: 1,
      stdout: 'Revoked 1 key.\n',
      stderr: expect.stringContaining(unknown),
    });
    expect((await server.get('/v1/me', { key })).status).toBe(401);
  });
});

describe('batches', () => {
  it('lists one that waits for an item, and completes it once', async () => {
    const customer = await newCustomer(server);
    const batch_id = uniqueName('batch');
    await server.post('/v1/messages', customer.job('job_1', { batch_size: 3 }, { batch_id }));
    const [list, stuck, show, unasked] = await Promise.all([
      cli('batches', 'list', '--account', customer.id),
      json('batches', 'list', '--until', '1h'),
      json('batches', 'show', batch_id),
      cli('batches', 'complete', batch_id),
    ]);
    expect(list.stdout).toMatch(new RegExp(`^${customer.id} .* 1 of 3 +0 +${batch_id}$`, 'm'));
    expect([stuck, show.status]).toEqual([[], 'open']);
    expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining('with 1 of 3 items') });

    expect(await json('batches', 'complete', batch_id, '--yes')).toMatchObject({ status: 'accepted' });
    expect((await cli('batches', 'complete', batch_id)).stdout).toContain('completed already');
    const completions = (await customer.received()).filter(({ event }) => event === 'batch.completed');
    expect(completions).toMatchObject([{ data: { batch_id, completed_items: 1, missing_items: 2 } }]);
  });
});

describe('an outage', () => {
  let small: Customer;
  let large: Customer;

  beforeAll(async () => {
    [small, large] = await Promise.all([failingCustomer(1), failingCustomer(3)]);
    await waitFor(async () => (await client.listAllFailingDestinations()).data.length === 2);
  });

  it('shows in status, the most waiting first', async () => {
    const [first, filtered] = await Promise.all([
      cli('status', '--limit', '1'),
      json('status', '--origin', small.receiver.origin),
    ]);
    expect(first.stdout).toMatch(/^Failing +2 destinations: 2 http_status$/m);
    expect(first.stdout).toMatch(new RegExp(`${large.id} +ep_.* http_status 503 +3 +${large.receiver.origin}\n$`));
    expect(first.stderr).toContain('--limit or --all');
    expect(filtered).toMatchObject({ backlog: { waiting: 4 }, failing_destinations: [{ account_id: small.id }] });
  });

  it('is retried across accounts, by origin and cause', async () => {
    const retry = ['deliveries', 'retry', '--all-accounts', '--status', 'retrying'];
    const [all, otherCause] = await Promise.all([cli(...retry, '--dry-run'), json(...retry, '--error', 'dns')]);
    expect([all.stdout, otherCause]).toMatchObject(['Would queue 4 retries.\n', { count: 0 }]);

    large.receiver.respond(200);
    expect(await json(...retry, '--origin', large.receiver.origin, '--error', 'http_status')).toMatchObject({
      count: 3,
    });
    expect(await large.received()).toHaveLength(6);
    expect(small.receiver.requests).toHaveLength(1);
  });
});
