import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Child, isPortFree, run, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { freshClone, userEnv } from './checkout.js';

const VERIFIED = /job\.completed.*signature verified/;

describe.skipIf(lacks('git', 'curl'))('in a fresh clone', () => {
  let cwd: string;
  let blocks: string[];
  const terminal = (commands = ''): Child =>
    new Child('sh', ['-ec', commands], { cwd, env: userEnv(), detached: true });

  async function npmStart(): Promise<Child> {
    const server = terminal(blocks[0]?.split('\n')[0]);
    await server.waitForOutput(/^ +curl .*\n/m, 800_000);
    return server;
  }

  /** A receiver in one terminal and a message from another; then Ctrl-C in all. */
  async function expectFirstWebhook(server: Child, listen?: string, publish?: string): Promise<void> {
    const receiver = terminal(listen);
    await receiver.waitForOutput(/Listening on/);

    const answer = await terminal(publish).exited;

    expect(JSON.parse(answer.stdout)).toMatchObject({ status: 'accepted' });
    await receiver.waitForOutput(VERIFIED);
    await Promise.all([receiver.stop('SIGINT'), server.stop('SIGINT')]);
  }

  beforeAll(async () => {
    // The README names these ports, and its commands must not reach someone else's server.
    for (const port of [3000, 4000]) await waitFor(() => isPortFree(port), { what: `port ${port} to be free` });
    cwd = await freshClone();
    writeFileSync(join(cwd, 'libs/platform/src/before.ts'), 'export {};');
    blocks = [...readFileSync(join(cwd, 'README.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms)].map(
      ([, text = '']) => text,
    );
  });

  it("the README's quick start gives a verified webhook, as written", async () => {
    const [first, listen, publish] = blocks;
    expect(first).toMatch(/^npm start /);

    await expectFirstWebhook(await npmStart(), listen, publish);
  });

  it('a second start installs and builds nothing, and the commands that it prints work too', async () => {
    const server = await npmStart();
    const printed = (command: RegExp) => server.stdout.split('\n').find((line) => command.test(line));

    expect(server.output).not.toMatch(/Installing|Building/);
    await expectFirstWebhook(server, printed(/ listen --port/), printed(/^ +curl /));
  });

  it('a build leaves nothing behind of a file that was renamed', async () => {
    const output = (name: string) => existsSync(join(cwd, `dist/libs/platform/src/${name}.js`));
    expect(output('before')).toBe(true);

    renameSync(join(cwd, 'libs/platform/src/before.ts'), join(cwd, 'libs/platform/src/after.ts'));
    await run('npm', ['run', 'build'], { cwd, env: userEnv() });

    expect([output('before'), output('after')]).toEqual([false, true]);
  });

  it('a production install gets no build tools, and starts on the build that is there', async () => {
    await run('npm', ['ci', '--omit=dev'], { cwd, env: userEnv() });

    await (await npmStart()).stop('SIGINT');

    expect(existsSync(join(cwd, 'node_modules/vite'))).toBe(false);
  });
});
