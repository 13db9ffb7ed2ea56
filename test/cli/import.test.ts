import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Client, verifyWebhook } from '#client';
import { startLocalServer } from '../../apps/cli/src/local-server.js';
import { newCustomer, runCli, spawnCli, startServer, temporaryFolder, uniqueName } from '../harness/index.js';
import type { Exit, Server } from '../harness/index.js';

const SECRET = 'hunter2-from-the-old-sender';

let server: Server;
let client: Client;
let env: Record<string, string>;
let origin: string;

beforeAll(async () => {
  server = await startServer();
  client = new Client({ url: server.url, key: server.adminKey });
  env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: server.adminKey };
  ({ origin } = (await newCustomer(server, { endpoint: false })).receiver);
});

function jsonLines(lines: unknown[]): string {
  return lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
}

/** Every secret, password and token in these tests holds "hunter2", which no run may print. */
async function importLines(lines: unknown[], ...options: string[]): Promise<Exit> {
  const exit = await runCli(['accounts', 'import', '-', ...options], { env, input: jsonLines(lines) });
  expect(exit.stdout + exit.stderr).not.toContain('hunter2');
  return exit;
}

async function historyOf(account: string): Promise<string[]> {
  return (await client.listEvents({ account_id: account })).data.map(({ type }) => type);
}

describe('accounts import', () => {
  it('makes webhooks verify with the old secret, and writes nothing in a dry run or a second run', async () => {
    const customer = await newCustomer(server, { endpoint: false });
    const { url } = customer.receiver;
    const endpoints = [
      { url: url.replace('http://', 'HTTP://user:hunter2@'), headers: { 'X-Token': 'hunter2' }, rate_limit: 5 },
      { url, event_types: ['job.failed', 'batch.completed'] },
      { url, event_types: ['batch.item.completed'], enabled: false, description: 'Items' },
    ];
    const lines = [{ account_id: customer.id, name: 'Example Ltd', secret: SECRET, endpoints }];
    const created = 'Accounts:  1 created, 0 updated, 0 unchanged\nEndpoints: 3 created, 0 updated, 0 unchanged\n';

    expect(await importLines(lines, '--dry-run')).toMatchObject({ code: 0, stdout: expect.stringContaining(created) });
    expect(await historyOf(customer.id)).toEqual([]);
    expect(await importLines(lines)).toMatchObject({ code: 0, stdout: `${created}1 line read, 0 bad\n`, stderr: '' });

    const history = await historyOf(customer.id);
    endpoints.reverse()[1].event_types?.reverse();
    for (const { stdout } of [await importLines(lines, '--json', '--dry-run'), await importLines(lines, '--json')]) {
      expect(JSON.parse(stdout)).toMatchObject({ accounts: { unchanged: 1 }, endpoints: { unchanged: 3 }, errors: [] });
    }
    expect(await historyOf(customer.id)).toEqual(history);

    await server.post('/v1/messages', customer.job('job_1'));
    const [{ body, headers }] = await customer.receiver.waitFor();
    expect(verifyWebhook(body, headers, SECRET).data).toEqual({ job_id: 'job_1' });
    expect(headers).toMatchObject({ 'x-token': 'hunter2', authorization: `Basic ${btoa('user:hunter2')}` });
  });

  it('takes filters, templates and queues, and tells endpoints with one URL apart by their filters', async () => {
    const account_id = uniqueName('acct');
    const aws = { region: 'eu-west-1', access_key_id: 'DUMMYKEYID', secret_access_key: 'hunter2' };
    const endpoints = [
      { url: origin, filter: { 'data.pages': { $gt: 100 } }, template: { token: 'hunter2', job: '{{data.job_id}}' } },
      { url: origin, filter: { 'data.pages': { $lte: 100 } } },
      { url: `${origin}/000000000000/jobs`, type: 'sqs', aws },
    ];
    expect((await importLines([{ account_id, endpoints }])).stdout).toContain('Endpoints: 3 created');
    const again = await importLines([{ account_id, endpoints: endpoints.toReversed() }]);
    expect(again.stdout).toContain('Endpoints: 0 created, 0 updated, 3 unchanged');

    const bad = { url: origin, filter: { event: { $regex: 'job' } }, template: '{{job_id}}' };
    const { code, stdout, stderr } = await importLines([{ account_id, endpoints: [bad] }], '--dry-run');
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/filter: .*\$regex.*template: /s)]);
  });

  it('updates what a newer export changes, and leaves what it does not mention', async () => {
    const account_id = uniqueName('acct');
    await client.putAccount(account_id, { name: 'Old' });
    await client.createEndpoint(account_id, { url: `${origin}/kept` });
    await client.createEndpoint(account_id, {
      url: `${origin}/a`,
      description: 'Stays',
      headers: { 'X-Token': 'old' },
    });
    await client.createEndpoint(account_id, { url: `${origin}/b` });
    const endpoints = [
      { url: `${origin}/a`, headers: { 'X-Token': 'hunter2' } },
      { url: `${origin}/b`, event_types: ['job.failed'] },
    ];
    const { stdout } = await importLines([{ account_id, name: 'New', endpoints }], '--json');
    expect(JSON.parse(stdout)).toMatchObject({ accounts: { updated: 1 }, endpoints: { created: 0, updated: 2 } });
    expect(await client.getAccount(account_id)).toMatchObject({ name: 'New' });
    expect((await client.listEndpoints(account_id)).data).toMatchObject([
      { event_types: ['job.failed'] },
      { description: 'Stays' },
      { url: `${origin}/kept` },
    ]);
  });

  it('replaces another secret only when told to, and then once', async () => {
    const { id } = await client.putAccount(uniqueName('acct'));
    const lines = [{ account_id: id, secret: SECRET, endpoints: [{ url: origin }] }];
    const [dry, real, unasked] = await Promise.all([
      importLines(lines, '--dry-run'),
      importLines(lines),
      importLines(lines, '--replace-secrets'),
    ]);
    const stderr = expect.stringMatching(new RegExp(`^line 1: ${id}: .*another secret; --replace-secrets`));
    expect([dry, real, unasked]).toMatchObject([{ code: 1, stderr }, { code: 1, stderr }, { code: 2 }]);
    expect(await historyOf(id)).toEqual(['AccountCreated']);

    expect((await importLines(lines, '--replace-secrets', '--yes')).stdout).toContain('1 replaced');
    expect((await importLines(lines, '--replace-secrets', '--yes')).stdout).not.toContain('replaced');
    expect(await historyOf(id)).toEqual(['AccountCreated', 'SecretRotated', 'EndpointCreated']);
    expect(await client.getSecret(id)).toMatchObject({ secret: SECRET, previous_secret: null });
  });

  it('names each bad line and its cause, in a dry run too, and imports the rest', async () => {
    const prefix = uniqueName('acct');
    await client.putAccount(`${prefix}_closed`);
    await client.closeAccount(`${prefix}_closed`);
    const lines = [
      { account_id: `${prefix}_first`, secret: 'whsec_hunter2-is-not-base64 ' },
      `{"account_id":"${prefix}_unquoted","secret":hunter2hunter2hunter2}`,
      `{"account_id":"${prefix}_cut","secret":"hunter2`,
      { account_id: `${prefix}_short`, secret: 'hunter2' },
      { account_id: `${prefix}_misspelt`, secrets: SECRET },
      { account_id: `${prefix}_url`, endpoints: [{ url: 'ftp://127.0.0.1/hunter2' }] },
      { account_id: `${prefix}_closed`, secret: SECRET },
      { account_id: `${prefix}_last` },
    ];
    const expected = [
      /^line 1: \S+_first: warning: secret: .*base64/,
      /^line 1: \S+_first: warning: secret: .*space/,
      /^line 2: not valid JSON/,
      /^line 3: not valid JSON/,
      /^line 4: \S+_short: secret: must be 16 to 256/,
      /^line 5: \S+_misspelt: secrets: is not a known field/,
      /^line 6: \S+_url: endpoints\[0\]\.url: must start with https/,
      /^line 7: \S+_closed: the account is closed/,
    ].map((pattern) => expect.stringMatching(pattern));

    for (const { code, stdout, stderr } of [await importLines(lines, '--dry-run'), await importLines(lines)]) {
      expect(stderr.trimEnd().split('\n')).toEqual(expected);
      expect([code, stdout]).toEqual([1, expect.stringMatching(/2 created[^]*1 generated[^]*8 lines read, 6 bad\n$/)]);
    }
    const ids = (await client.listAccounts({ q: prefix })).data.map(({ id }) => id.slice(prefix.length));
    expect(ids.sort()).toEqual(['_closed', '_first', '_last']);
  });

  it("names an endpoint that this server's address rules refuse, of which a dry run can only warn", async () => {
    // The server allows only loopback besides public addresses, and refuses to save this one, so nothing is sent.
    const account_id = uniqueName('acct');
    const lines = [{ account_id, endpoints: [{ url: 'https://10.0.0.1/hunter2', enabled: false }, { url: origin }] }];
    expect((await importLines(lines, '--dry-run')).stderr).toMatch(/warning: endpoints\[0\]\.url: .*ALLOWED_NETWORKS/);
    expect(await importLines(lines)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^line 1: \S+ endpoints\[0\]\.url: must point to a public address.*\n$/),
    });
    expect((await client.listEndpoints(account_id)).data).toMatchObject([{ url: `${origin}/` }]);
  });

  it('is finished by another run after a lost answer and after Ctrl-C, with nothing done twice', async () => {
    const accounts = Array.from({ length: 30 }, () => uniqueName('acct'));
    const file = join(temporaryFolder(), 'accounts.jsonl');
    const endpoints = [{ url: `${origin}/a` }, { url: `${origin}/b` }];
    writeFileSync(file, jsonLines(accounts.map((account_id) => ({ account_id, secret: SECRET, endpoints }))));

    let posts = 0;
    const proxy = await startLocalServer(async (request, response) => {
      const sent = await buffer(request);
      const { status, body } = await server.request(request.method!, request.url!, sent.length ? sent : undefined);
      const post = request.method === 'POST' ? ++posts : 0;
      if (post === 3) return void request.socket.destroy();
      if (post === 20) run.signal('SIGINT');
      response.writeHead(status).end(JSON.stringify(body));
    });
    onTestFinished(() => proxy.close());

    const args = ['accounts', 'import', file];
    const stopped = { code: 1, stderr: expect.stringMatching(/Stopped after \d+ of 30 accounts/) };
    expect(await runCli([...args, '--url', proxy.url], { env })).toMatchObject(stopped);
    const run = spawnCli([...args, '--url', proxy.url], { env });
    expect(await run.exited).toMatchObject(stopped);
    expect(await runCli(args, { env })).toMatchObject({ code: 0 });
    for (const account of accounts) {
      expect(await historyOf(account)).toEqual(['AccountCreated', 'EndpointCreated', 'EndpointCreated']);
    }
  });

  it('does not pass an empty input, or a key that is not an admin', async () => {
    const { key } = await client.createApiKey({ role: 'support' });
    const lines = [{ account_id: uniqueName('acct') }];
    expect(await Promise.all([importLines(['']), importLines(lines, '--dry-run', '--key', key)])).toMatchObject([
      { code: 1, stderr: expect.stringContaining('no account') },
      { code: 1, stderr: expect.stringContaining('admin key') },
    ]);
  });
});
