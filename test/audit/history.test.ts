import { createHash, createPublicKey, verify } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { runCli, type Server, startServer, uniqueName } from '../harness/index.js';
import { type Receiver, startReceiver } from '../harness/receiver.js';
import { client, deliveryReaches, fileWith, freshCheckpoint, job, PUBLIC_KEY, publish } from './scene.js';

const sha256 = (...parts: (Buffer | string)[]) => parts.reduce((h, p) => h.update(p), createHash('sha256')).digest();
const node = (left: Buffer, right: Buffer) => sha256(Buffer.of(1), left, right);
const linesOf = (text: string) => text.trimEnd().split('\n');
const verifyFiles = (...args: string[]) => runCli(['audit', 'verify', ...args, '--public-key', PUBLIC_KEY]);

function rootOf(hashes: Buffer[]): Buffer {
  const half = 2 ** Math.ceil(Math.log2(hashes.length) - 1);
  return hashes.length === 1 ? hashes[0] : node(rootOf(hashes.slice(0, half)), rootOf(hashes.slice(half)));
}

let server: Server;
let receiver: Receiver;
let delivery: string;
let early: any;

beforeAll(async () => {
  receiver = await startReceiver([500, 503, 200]);
  server = await startServer({ env: { RETRY_SCHEDULE: '100ms,100ms' } });
  const [outcome] = await publish(server, [job('acct_a', '=SUM(A1),"é"', { webhook_url: receiver.url })]);
  [delivery] = outcome.delivery_ids;
  await deliveryReaches(server, 'acct_a', delivery, 'succeeded');
  early = await freshCheckpoint(server);
  // More than a page of an export, whole or of one account.
  for (let round = 0; round < 3; round++) {
    const jobs = Array.from({ length: 750 }, (_, i) => job(i % 3 ? 'acct_other' : 'acct_a', `job_${round}_${i}`));
    await publish(server, jobs);
  }
});

describe('reading events', () => {
  it('gives them oldest first, without gaps, or newest first when asked', async () => {
    const events = await server.list('/v1/audit/events');
    expect(events.map(({ position }) => position)).toEqual(events.map((_, i) => i + 1));
    const { body } = await server.get('/v1/audit/events?order=desc&limit=2');
    expect(body.data).toEqual(events.slice(-2).reverse());
    const next = await server.get(`/v1/audit/events?order=desc&limit=1&cursor=${body.next_cursor}`);
    expect(next.body.data).toEqual([events.at(-3)]);
  });

  it('filters by stream, type, account and time', async () => {
    const types = async (query: string) => (await server.list(`/v1/audit/events?${query}`)).map(({ type }) => type);
    const own = await server.list(`/v1/audit/events?stream=${delivery}`);
    expect(own.map(({ type }) => type)).toEqual([
      'DeliveryRequested',
      'AttemptFailed',
      'AttemptFailed',
      'AttemptSucceeded',
    ]);
    expect(await types('type=AccountCreated&account_id=acct_other')).toEqual(['AccountCreated']);
    expect(await types(`since=${own[2].occurred_at}&until=${own[3].occurred_at}`)).toEqual(['AttemptFailed']);
  });

  it('names the parameter that is wrong', async () => {
    for (const [path, field] of [
      ['events?after=-1', 'after'],
      ['events?since=yesterday', 'since'],
      ['proofs/inclusion', 'position'],
      ['proofs/inclusion?position=999999', 'position'],
      ['proofs/consistency?from=1&to=999999', 'to'],
      ['export?size=999999', 'size'],
    ]) {
      expect(await server.get(`/v1/audit/${path}`)).toMatchObject({ status: 400, body: { errors: [{ field }] } });
    }
  });

  it("is open to an auditor, and closed to an account's key", async () => {
    const status = async (key: object) =>
      (await server.get('/v1/audit/export', { key: (await server.post('/v1/api-keys', key)).body.key })).status;
    expect(await status({ role: 'auditor' })).toBe(200);
    expect(await status({ role: 'account', account_id: 'acct_a' })).toBe(403);
  });
});

describe('replaying a delivery', () => {
  it('folds it now, or as it stood at any instant or event, and sends nothing', async () => {
    const path = `/v1/audit/deliveries/${delivery}`;
    const { state, events } = (await server.get(path)).body;
    expect(state).toMatchObject({ status: 'succeeded', attempt_count: 3, next_attempt_at: null });

    const then = (await server.get(`${path}?as_of=${events[1].occurred_at}`)).body;
    expect(then.state).toMatchObject({
      status: 'retrying',
      attempt_count: 1,
      next_attempt_at: events[1].data.next_attempt_at,
    });
    expect(then.events).toEqual(events.slice(0, 2));
    expect((await server.get(`${path}?version=1`)).body.state.status).toBe('pending');

    const before = new Date(Date.parse(events[0].occurred_at) - 1).toISOString();
    expect((await server.get(`${path}?as_of=${before}`)).status).toBe(404);
    expect((await server.get('/v1/audit/deliveries/dlv_%00')).status).toBeOneOf([400, 404]);
    expect(receiver.requests).toHaveLength(3);
  });

  it('prints the same timeline from the server and from an export', async () => {
    const live = await client(server, 'audit', 'replay', delivery);
    expect(live.stdout).toMatch(/AttemptFailed +retrying +system +Attempt 1 to http:\/\/127\S+ failed after .*500/);
    expect(live.stdout).toContain('succeeded, after 3 attempts');

    const file = fileWith((await client(server, 'audit', 'export')).stdout);
    expect((await runCli(['audit', 'replay', delivery, '--file', file])).stdout).toBe(live.stdout);
    const [, second] = await server.list(`/v1/audit/events?stream=${delivery}`);
    const then = await runCli(['audit', 'replay', delivery, '--file', file, '--as-of', second.occurred_at]);
    expect(then.stdout).toContain('retrying, after 1 attempt. The next is due at');
    expect(await runCli(['audit', 'replay', 'dlv_0', '--file', file])).toMatchObject({ code: 1, stdout: '' });
  });
});

describe('an export', () => {
  let whole: string;
  beforeAll(async () => {
    whole = (await client(server, 'audit', 'export')).stdout;
  });

  it('holds every event as the API shows it, then the checkpoint', async () => {
    const lines = linesOf(whole).map((line) => JSON.parse(line));
    expect(lines.pop()).toEqual({ checkpoint: (await server.get('/v1/audit/checkpoint')).body });
    expect(lines).toEqual(await server.list('/v1/audit/events'));
  });

  it('can be checked by a verifier written from the documentation alone', () => {
    const lines = linesOf(whole);
    const { note } = JSON.parse(lines.pop()!).checkpoint;
    const leaves = lines.map((line) => sha256(Buffer.of(0), `${line.slice(0, line.lastIndexOf(',"leaf_hash":'))}}`));
    const text = `pdfrelay-webhooks\n${lines.length}\n${rootOf(leaves).toString('base64')}\n`;
    expect(note.startsWith(`${text}\n— pdfrelay-webhooks `)).toBe(true);
    const x = Buffer.from(PUBLIC_KEY, 'base64').toString('base64url');
    const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
    expect(verify(null, Buffer.from(text), key, Buffer.from(note.split(' ').at(-1), 'base64').subarray(4))).toBe(true);
  });

  it('verifies offline, and against a kept checkpoint in any form that an auditor may have', async () => {
    const logged = server.logs.find(({ checkpoint }) => checkpoint?.size === early.size);
    for (const kept of [early, early.note, `${JSON.stringify(logged)}\n`]) {
      const { code, stdout } = await verifyFiles(fileWith(whole), '--checkpoint', fileWith(kept));
      expect(stdout).toMatch(/^OK: 2,\d{3} events, from 1 to 2\d{3},/);
      expect(stdout).toContain(`History only grew since the kept checkpoint of size ${early.size}`);
      expect(code).toBe(0);
    }
  });

  it('fails when a field is changed or its last lines are missing, and says where', async () => {
    const lines = linesOf(whole);
    const spoiled = lines.with(2, lines[2].replace('"status_code":500', '"status_code":200')).slice(0, 100);
    const { code, stdout } = await runCli(['audit', 'verify', '-', '--public-key', PUBLIC_KEY], {
      input: spoiled.join('\n'),
    });
    expect(stdout).toMatch(/FAILED.*\n.*line 3: event 3 was changed.\n.*stops after event 100/);
    expect(code).toBe(1);
  });

  it('is not verified without a key from the auditor', async () => {
    expect(await runCli(['audit', 'verify', fileWith(whole)])).toMatchObject({ code: 2, stdout: '' });
  });

  it('goes on from one that was interrupted', async () => {
    const first = fileWith(whole.slice(0, 20_000));
    const second = fileWith((await client(server, 'audit', 'export', '--from', first)).stdout);
    expect((await verifyFiles(first, second)).stdout).toMatch(/^OK: .* from 1 to/);
    expect((await verifyFiles(second)).stdout).toMatch(/^OK: .*\nEvents 1 to \d+ are not in this export/);
  });

  it.each([[[]], [['--account', 'acct_a']]])('verifies with no new events, given %j', async (options: string[]) => {
    const first = fileWith((await client(server, 'audit', 'export', ...options)).stdout);
    const { stdout } = await client(server, 'audit', 'export', '--from', first, ...options);
    expect(linesOf(stdout)).toHaveLength(1);
    expect(await verifyFiles(fileWith(stdout), '--checkpoint', first, '--complete')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^OK: genuine and complete[^]*only grew/),
    });
    expect((await verifyFiles(first, fileWith(stdout))).code).toBe(0);
  });

  it("proves one account's events without showing another's, and says whose word it is that none was left out", async () => {
    const kept = fileWith(early);
    const { stdout } = await client(server, 'audit', 'export', '--account', 'acct_a', '--checkpoint', kept);
    expect(stdout).not.toContain('acct_other');
    expect(linesOf(stdout)).toHaveLength((await server.list('/v1/audit/events?account_id=acct_a')).length + 1);
    const verified = await verifyFiles(fileWith(stdout), '--checkpoint', kept);
    expect(verified.stdout).toMatch(/^OK: genuine and complete.*\n.*the signer's statement[^]*only grew/);
    expect(await client(server, 'audit', 'export', '--account', uniqueName('acct'))).toMatchObject({
      code: 1,
      stdout: '',
    });
  });

  it("lists attempts in a spreadsheet, where a customer's formula stays text", async () => {
    const [header, ...rows] = linesOf((await client(server, 'audit', 'export', '--format', 'csv')).stdout);
    expect(header).toMatch(/^\ufeffposition,account_id,delivery_id,/);
    expect(rows).toHaveLength(3);
    expect(rows[0]).toContain(`,job.completed,"'=SUM(A1),""é""",,,${receiver.origin},1,automatic,`);
    expect(rows[2]).toMatch(/,succeeded,200,,,$/);
  });
});

describe('proofs', () => {
  it('are the hashes that RFC 6962 defines', async () => {
    await freshCheckpoint(server);
    const leaves = (await server.list('/v1/audit/events')).map(({ leaf_hash }) => Buffer.from(leaf_hash, 'base64'));
    const over = (start: number, end: number) => rootOf(leaves.slice(start, end)).toString('base64');
    expect((await server.get('/v1/audit/proofs/inclusion?position=4&size=7')).body).toEqual({
      position: 4,
      size: 7,
      leaf_hash: over(3, 4),
      root: over(0, 7),
      hashes: [over(2, 3), over(0, 2), over(4, 7)],
    });
    expect((await server.get('/v1/audit/proofs/consistency?from=1536')).body).toEqual({
      from: 1536,
      to: leaves.length,
      root: over(0, leaves.length),
      hashes: [over(1024, 1536), over(1536, 2048), over(0, 1024), over(2048, leaves.length)],
    });
  });
});
