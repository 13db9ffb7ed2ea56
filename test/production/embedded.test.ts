import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Api, Child, COMMAND, EMBEDDED_FLAGS, programPath, temporaryFolder, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('strace'))('the embedded database', () => {
  it('has its files on the disk before it uses them, and each message before it answers 202', async () => {
    const folder = temporaryFolder('traced');
    const trace = join(folder, 'trace');
    // With -D the server itself is the child, so signals reach it. Its main thread makes all the calls that matter.
    const strace = [
      '-D',
      '-ff',
      '--seccomp-bpf',
      '-y',
      '-s',
      '64',
      '-o',
      trace,
      '-e',
      'trace=fsync,pwrite64,read,write,writev,/^rename',
    ];
    const command = [process.execPath, ...EMBEDDED_FLAGS, COMMAND, 'serve'];
    const env = { ...TEST_ENV, DATA_DIR: join(folder, 'data'), ROLES: 'api' };
    const server = new Child(programPath('strace'), [...strace, ...command], { cwd: folder, env });
    const [, url = ''] = await server.waitForOutput(/"url":"([^"]+)".*"msg":"listening"/);

    for (const job_id of ['job_1', 'job_2', 'job_3']) {
      const message = { event: 'job.completed', account_id: 'acct_1', data: { job_id } };
      expect((await new Api(url).post('/v1/messages', message)).status).toBe(202);
    }
    expect((await server.stop()).code).toBe(0);

    const calls = readFileSync(`${trace}.${server.pid}`, 'utf8');
    expect(calls).toMatch(
      /^fsync\(.*postgres\.new\/PG_VERSION>[^]*^rename.*postgres\.new"[^]*^fsync\(\d+<.*\/data>\)/m,
    );
    const requests = [...calls.matchAll(/"POST \/v1\/messages[^]*?"HTTP\/1\.1 202/g)];
    const lastOnTheLog = requests.map(([during]) => during.match(/^\w+(?=\(\d+<[^>]*\/pg_wal\/)/gm)?.slice(-2));
    expect(lastOnTheLog).toEqual(Array(3).fill(['pwrite64', 'fsync']));
    expect(calls.slice(requests.at(-1)!.index), 'the last checkpoint').toMatch(/^fsync\(.*\/postgres\/base\/.* = 0$/m);
  });
});
