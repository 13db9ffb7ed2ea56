import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Client } from '#client';
import {
  Child,
  createDatabase,
  run,
  runCli,
  spawnCli,
  startServer,
  temporaryFolder,
  waitFor,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe('serve', () => {
  it.skipIf(lacks('curl'))('prints lines that, run as they are, end in a verified webhook', async () => {
    const server = spawnCli(['serve'], { env: { PORT: '0' } });
    const [, curl] = await server.waitForOutput(/^ +(curl .*)\n/m);
    const [, listen] = await server.waitForOutput(/^ +(node .* listen .*)\n/m);
    const [, url, key] = await server.waitForOutput(/Dashboard +(\S+)\/#token=(\S+)/);
    expect(server.stdout).toContain('not for production');
    expect(server.stdout).not.toContain('migration started');
    expect(await new Client({ url, key }).getMe()).toMatchObject({ role: 'admin' });

    const receiver = new Child('sh', ['-c', `exec ${listen}`], { cwd: temporaryFolder() });
    await receiver.waitForOutput(/Listening on/);
    expect(JSON.parse(await run('sh', ['-c', curl]))).toMatchObject({ status: 'accepted' });
    await receiver.waitForOutput(/job\.completed .* attempt 1 +signature verified +answered 200/);

    expect((await receiver.stop('SIGINT')).code).toBe(0);
    expect((await server.stop('SIGINT')).code).toBe(0);
  });

  it.skipIf(lacks('postgres'))('starts on what migrate made, prints no key there, and exits 0 at SIGTERM', async () => {
    const env = { DATABASE_URL: (await createDatabase()).url };
    expect(await runCli(['migrate'], { env })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Applied /m),
      stderr: expect.stringMatching(/^Running Create/),
    });
    expect((await runCli(['migrate'], { env })).stdout).toContain(': 0 migrations applied');

    const server = await startServer({ env: { ...env, MIGRATE_ON_START: 'false' } });
    expect((await server.get('/v1/accounts')).status).toBe(200);
    const { code, stdout, stderr } = await server.stop('SIGTERM');
    expect(code).toBe(0);
    expect(stdout + stderr).not.toContain(server.adminKey);
  });
});

describe('demo', () => {
  it('shows every kind of outcome behind a signed-in link, on no database but its own, and leaves nothing', async () => {
    const folder = temporaryFolder();
    const demo = spawnCli(['demo', '--port', '0', '--retry-schedule', '50ms,50ms,50ms,50ms,50ms'], {
      cwd: folder,
      env: { TMPDIR: folder, DATABASE_URL: 'not even a URL' },
    });
    const [, url, key] = await demo.waitForOutput(/(http:\S+)\/#token=(\S+)\n/);
    const client = new Client({ url, key });
    expect(await client.getMe()).toMatchObject({ role: 'account', account_id: 'acct_demo' });

    await waitFor(async () => {
      const { data } = await client.listDeliveries('acct_demo', { limit: 1000 });
      return (
        data.some(({ status, attempt_count }) => status === 'succeeded' && attempt_count > 1) &&
        data.some(({ status, last_status_code }) => status === 'failed' && last_status_code === 500) &&
        data.some(({ status, event }) => status === 'succeeded' && event === 'batch.completed')
      );
    });

    expect((await demo.stop('SIGINT')).code).toBe(0);
    expect(readdirSync(folder)).toEqual([]);
  });
});
