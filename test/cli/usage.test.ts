import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BIN, Child, freePort, REPOSITORY, runCli, spawnCli, temporaryFolder, TEST_ENV } from '../harness/index.js';

const MESSAGE = '{"event":"job.completed","account_id":"acct_42","data":{"job_id":"job_1"}}\n';

describe('the command line, with no server', () => {
  it('prints its version and its commands', async () => {
    const { version } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
    expect(await runCli(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
    const help = await runCli(['--help']);
    expect(help.code).toBe(0);
    for (const command of ['serve', 'migrate', 'publish', 'listen', 'demo', 'deliveries', 'audit', 'rebuild']) {
      expect(help.stdout).toMatch(new RegExp(`^  ${command} `, 'm'));
    }
  });

  it.each([
    [[], 'Usage:'],
    [['pubish'], 'Did you mean publish?'],
    [['listen', '--port', '70000'], 'from 0 to 65535'],
    [['deliveries', 'list'], 'PDFRELAY_API_KEY'],
    [['deliveries', 'list', '--key', 'k', '--url', 'localhost:3000'], 'http://127.0.0.1:3000'],
    [['deliveries', 'list', '--since', '2025-01-15T10:30'], 'has no time zone'],
    [['deliveries', 'retry', '--status', 'failed'], 'pass --all'],
    [['deliveries', 'retry', '--all', '--endpoint', ''], 'must be an id'],
    [['deliveries', 'retry', 'dlv_1', '--origin', 'http://127.0.0.1'], 'not both'],
    [['deliveries', 'retry', 'dlv_1', '--dry-run'], '--dry-run goes with --all'],
    [['rejected', 'dismiss', '--yes'], 'pass --all'],
    [['rejected', 'redrive', '--all', '--message', '-'], "one record's id"],
    [['endpoints', 'update', 'ep_1', '--url', 'http://127.0.0.1:4000'], '--new-url'],
  ])('exits 2 on %j, and says why', async (args, cause) => {
    expect(await runCli(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  it('reports a server that is not there in one line, taking its address and the key from .env', async () => {
    const cwd = temporaryFolder();
    const url = `http://127.0.0.1:${await freePort()}`;
    writeFileSync(join(cwd, '.env'), `PDFRELAY_URL=${url}\r\nPDFRELAY_API_KEY="a-key"\r\n`);
    const { code, stderr } = await runCli(['publish'], { cwd, input: MESSAGE });
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: No answer from ${url}: .*ECONNREFUSED.* Check --url.*\n$`));
  });

  it('reports a wrong setting in one line', async () => {
    const { code, stderr } = await runCli(['serve'], { env: { RETRY_SCHEDULE: 'soon' } });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: RETRY_SCHEDULE must be .*\n$/);
  });

  it('stops at a line of .env or keys.env that it cannot read whole, and names it', async () => {
    const [cwd, DATA_DIR] = [temporaryFolder(), temporaryFolder()];
    writeFileSync(join(cwd, '.env'), '\ufeffDATABASE_URL=postgres://127.0.0.1/none\r\n', 'utf16le');
    writeFileSync(join(DATA_DIR, 'keys.env'), '\nADMIN_API_KEY=abcdefghijklmnopqrstuvwxyz#0123456789\n');

    expect(await Promise.all([runCli(['migrate'], { cwd }), runCli(['serve'], { env: { DATA_DIR } })])).toMatchObject([
      { code: 1, stderr: 'error: .env, line 1, is not UTF-8 text: save the file as UTF-8\n' },
      { code: 1, stderr: expect.stringMatching(/^error: \S+keys\.env, line 2, .*put the value in quotes\n$/) },
    ]);
  });

  it('says so when a command is left waiting for nothing', async () => {
    const preload = join(temporaryFolder(), 'preload.cjs');
    writeFileSync(preload, 'process.stdout.write = () => true;');
    const env = { NODE_OPTIONS: `--require ${preload}` };

    expect(await runCli(['publish', '--check'], { env, input: MESSAGE })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('The event loop ran empty'),
    });
  });

  it.each([
    ['SIGTERM', '', { code: 0 }, { reason: 'SIGTERM', code: 0 }],
    ['SIGHUP', '', { signal: 'SIGHUP' }, { reason: 'SIGHUP' }],
    ['SIGWINCH', 'throw error', { code: 1 }, { reason: 'uncaught exception', err: { message: 'planted' } }],
    ['SIGWINCH', 'Promise.reject(error)', { code: 1 }, { reason: 'unhandled rejection', err: { message: 'planted' } }],
  ] as const)('logs why it exits at %s %s, also while waiting for its database', async (signal, fault, exit, line) => {
    const preload = join(temporaryFolder(), 'preload.cjs');
    const error = `const error = Object.assign(new Error('planted'), { parameters: ['a-secret'] });`;
    writeFileSync(preload, `${error} process.on('SIGWINCH', () => { ${fault} });`);
    const DATABASE_URL = `postgres://127.0.0.1:${await freePort()}/none`;
    const server = spawnCli(['serve'], { env: { ...TEST_ENV, DATABASE_URL, NODE_OPTIONS: `--require ${preload}` } });
    await server.waitForOutput(/waiting for the database/);

    expect(await server.stop(signal)).toMatchObject(exit);
    expect(JSON.parse(server.stdout.trimEnd().split('\n').at(-1)!)).toMatchObject({ msg: 'exiting', ...line });
    expect(server.output).not.toContain('a-secret');
  });

  it('still judges the whole input when the reader of its output goes away', async () => {
    const input = `${MESSAGE.repeat(10_000)}{}\n`;
    const script = '{ "$0" "$1" publish --check --json; echo "exit $?" >&2; } | head -n 1';
    const pipeline = new Child('sh', ['-c', script, process.execPath, BIN], { input, cwd: temporaryFolder() });
    expect((await pipeline.exited).stderr).toBe('10,001 messages: 10,000 valid, 1 rejected\nexit 1\n');
  });

  it('loads neither Nest nor a database driver to check messages', async () => {
    const { code, stderr } = await runCli(['publish', '--check'], {
      input: MESSAGE,
      env: { NODE_DEBUG: 'esm,module' },
      command: BIN,
    });
    expect(code).toBe(0);
    expect(stderr).toContain('node_modules/commander/');
    expect(stderr.match(/node_modules\/(@nestjs|typeorm|pg|kafkajs|@electric-sql)\//)?.[0]).toBeUndefined();
  });
});

describe('publish --check', () => {
  it('names each bad line and the field at fault, and counts the rest', async () => {
    const input = [
      MESSAGE,
      MESSAGE.replace('job.completed', 'job.complete'),
      MESSAGE.slice(0, 40) + '\n',
      MESSAGE.replace('"job_1"', '"job_1","size_bytes":9007199254740993'),
      MESSAGE,
    ].join('');
    const { code, stdout, stderr } = await runCli(['publish', '--check'], { input });
    expect(stderr.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^line 2: event\b/),
      expect.stringMatching(/^line 3: not valid JSON/),
      expect.stringMatching(/^line 4: data\.size_bytes\b/),
    ]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '5 messages: 2 valid, 3 rejected\n' });
  });

  it('warns of a webhook_url that no server could use, which does not make the message invalid', async () => {
    const input = MESSAGE.replace('"data"', '"webhook_url":"ftp://127.0.0.1/hook","data"');
    const { code, stderr } = await runCli(['publish', '--check'], { input });
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/^line 1: warning: .*webhook_url/) });
  });

  it('does not pass an empty input', async () => {
    const { code, stderr } = await runCli(['publish', '--check'], { input: '[]' });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('no message') });
  });

  it('names a file that it cannot read', async () => {
    expect(await runCli(['publish', '--check', 'jobs.jsonl'])).toMatchObject({
      code: 1,
      stderr: 'error: Cannot read jobs.jsonl: no such file or directory.\n',
    });
  });
});
