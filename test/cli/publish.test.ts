import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Client, paginate } from '#client';
import { startLocalServer } from '../../apps/cli/src/local-server.js';
import { runCli, startServer, temporaryFolder, uniqueName, type Server } from '../harness/index.js';

let server: Server;
let client: Client;
let env: Record<string, string>;

beforeAll(async () => {
  server = await startServer();
  client = new Client({ url: server.url, key: server.adminKey });
  env = { PDFRELAY_URL: server.url, PDFRELAY_API_KEY: (await client.createApiKey({ role: 'producer' })).key };
});

function jobs(account_id: string, count: number): object[] {
  return Array.from({ length: count }, (_, n) => ({
    event: 'job.completed',
    account_id,
    data: { job_id: `job_${n}` },
  }));
}

function jsonLines(messages: object[]): string {
  return messages.map((message) => `${JSON.stringify(message)}\n`).join('');
}

async function recorded(account: string): Promise<number> {
  const ids = new Set();
  for await (const { job_id } of paginate((cursor) => client.listMessages(account, { cursor, limit: 1000 })))
    ids.add(job_id);
  return ids.size;
}

/** A gateway before the server. `interfere` may answer in its place, or lose its answer. */
async function gateway(
  interfere: (call: number, body: Buffer) => number | 'lose the answer' | undefined,
): Promise<string> {
  let calls = 0;
  const proxy = await startLocalServer(async (request, response) => {
    const body = await buffer(request);
    const action = interfere(++calls, body);
    if (typeof action === 'number') return void response.writeHead(action, { 'retry-after': '0' }).end();
    const reply = await server.post('/v1/messages', body);
    if (action) response.destroy();
    else response.writeHead(reply.status).end(JSON.stringify(reply.body));
  });
  onTestFinished(() => proxy.close());
  return proxy.url;
}

describe('publish', () => {
  it('sends a pretty-printed array saved on Windows, larger than one request, and again as duplicates', async () => {
    const account = uniqueName('acct');
    const file = join(temporaryFolder(), 'jobs.json');
    writeFileSync(file, `\ufeff${JSON.stringify(jobs(account, 2500), null, 2).replaceAll('\n', '\r\n')}`);

    expect(await runCli(['publish', file], { env })).toMatchObject({
      code: 0,
      stdout: '2,500 messages: 0 accepted, 2,500 skipped (2,500 no_endpoint), 0 duplicate, 0 rejected\n',
    });
    expect(await recorded(account)).toBe(2500);
    expect((await runCli(['publish', file], { env })).stdout).toContain('2,500 duplicate');
  });

  it('gives every line its outcome, the same as --check foresaw, and never rounds a number', async () => {
    const receiver = await startLocalServer((_, response) => response.end());
    onTestFinished(() => receiver.close());
    const account = uniqueName('acct');
    const line = (data: string): string =>
      `{"event":"job.completed","account_id":"${account}","webhook_url":"${receiver.url}","data":{${data}}}\n`;
    const input = [
      line('"job_id":"a"'),
      line('"job_id":"b","size_bytes":9007199254740993'),
      line('"job_id":"c","size_bytes":1e400'),
      line('"job_id":"d'),
      line(`"job_id":"e","deep":${'['.repeat(20_000)}${']'.repeat(20_000)}`),
      line(`"job_id":"f","text":"${'x'.repeat(300_000)}"`),
      line('"job_id":"g","__proto__":{"a":"\\ud800"}'),
    ].join('');

    const outcomes = async (...flags: string[]): Promise<any[]> => {
      const { code, stdout } = await runCli(['publish', '--json', ...flags], { env, input });
      expect(code).toBe(1);
      return stdout
        .trimEnd()
        .split('\n')
        .map((text) => JSON.parse(text));
    };
    const [sent, checked] = [await outcomes(), await outcomes('--check')];
    expect(sent.filter(({ status }) => status === 'accepted').map(({ line }) => line)).toEqual([1, 7]);
    expect(sent[1].errors).toMatchObject([{ field: 'data.size_bytes' }]);
    expect(sent.map(({ errors }) => errors)).toEqual(checked.map(({ errors }) => errors));
    expect(await recorded(account)).toBe(2);
  });

  it('with --check, warns of an ID that is ignored and refuses an account id that no URL can reach', async () => {
    const [job] = jobs('acct_1', 1);
    const input = jsonLines([
      { ...job, ID: 'x' },
      { ...job, account_id: '..' },
    ]);
    const { code, stderr } = await runCli(['publish', '--check'], { input });
    expect(stderr).toMatch(/^line 1: warning: ID: was ignored.*\nline 2: account_id: must not be/);
    expect(code).toBe(1);
  });

  it('waits out a busy server and a lost answer', async () => {
    const account = uniqueName('acct');
    const url = await gateway((call) => ([503, 'lose the answer'] as const)[call - 1]);
    const { code, stdout, stderr } = await runCli(['publish', '--url', url], {
      env,
      input: jsonLines(jobs(account, 3)),
    });
    expect(stderr).toMatch(/^Waiting up to 300 s .*503/);
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('3 duplicate') });
  });

  it('gives up after --wait, and says how far it got', async () => {
    const url = await gateway((call) => (call > 1 ? 503 : undefined));
    const input = jsonLines(jobs(uniqueName('acct'), 1500));
    const { code, stderr } = await runCli(['publish', '--url', url, '--wait', '0'], { env, input });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Stopped after [\d,]+ messages.*safe to run the same command again.*\nerror: .*503/m);
  });

  it('makes its requests smaller for a gateway with a lower limit', async () => {
    const account = uniqueName('acct');
    const url = await gateway((_, body) => (body.length > 1000 ? 413 : undefined));
    expect((await runCli(['publish', '--url', url], { env, input: jsonLines(jobs(account, 40)) })).code).toBe(0);
    expect(await recorded(account)).toBe(40);
  });
});
