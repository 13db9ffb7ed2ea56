import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Child, createTopic, newCustomer, REPOSITORY, run, temporaryFolder, TEST_ENV } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { freshClone, userEnv } from './checkout.js';
import { expectToServe } from './serves.js';

const npm = (cwd: string, ...args: string[]) => run('npm', args, { cwd, env: userEnv() });

async function packed(): Promise<string> {
  const folder = temporaryFolder('tarball');
  const [{ filename }] = JSON.parse(await npm(REPOSITORY, 'pack', '--json', '--pack-destination', folder));
  return join(folder, filename);
}

const TYPED_PROGRAM = `import * as client from 'pdfrelay-webhooks/client';

// @ts-expect-error: an error only if the types are there
export const wrong: number = client.verifyWebhook;
console.log(typeof client.verifyWebhook);
`;

describe.skipIf(lacks('git', 'kafka')).each([
  ['npm pack', packed],
  ['a git URL', async () => `git+file://${await freshClone()}`],
])('the package, installed from %s in an empty folder', (_, source) => {
  const cwd = temporaryFolder('install');
  const installed = join(cwd, 'node_modules/pdfrelay-webhooks');
  const files = (): string[] =>
    readdirSync(installed, { recursive: true, encoding: 'utf8' }).filter((file) => !file.startsWith('node_modules'));

  beforeAll(async () => {
    writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
    await npm(cwd, 'install', await source());
  });

  it('reads .env, delivers from HTTP and Kafka, and serves the dashboard', async () => {
    const topic = await createTopic();
    const settings = Object.entries({ ...TEST_ENV, ...topic.env }).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(join(cwd, '.env'), settings.join(''));
    const serve = new Child(join(cwd, 'node_modules/.bin/pdfrelay-webhooks'), ['serve'], { cwd, env: userEnv() });

    const customer = await newCustomer(await expectToServe(serve));
    await topic.produce([customer.job('job_1')]);
    await customer.receiver.waitFor(1);

    expect((await serve.stop()).code).toBe(0);
  });

  it('has a client that imports with its types', async () => {
    writeFileSync(join(cwd, 'program.ts'), TYPED_PROGRAM);
    const nodeTypes = ['--types', 'node', '--typeRoots', join(REPOSITORY, 'node_modules/@types')];

    await run(
      join(REPOSITORY, 'node_modules/.bin/tsc'),
      ['--strict', '--module', 'nodenext', ...nodeTypes, 'program.ts'],
      { cwd },
    );

    expect(await run(process.execPath, ['program.js'], { cwd })).toBe('function\n');
  });

  it('holds no tests, benchmarks or sources', () => {
    expect(files()).toContain('dist/dashboard/index.html');
    expect(files().filter((file) => /\.test\.|(^|\/)(test|bench|\.[^/]*)(\/|$)|(?<!\.d)\.tsx?$/.test(file))).toEqual(
      [],
    );
  });

  it('depends only on what it imports, or what those packages ask to have beside them', () => {
    const manifest = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const code = files()
      .filter((file) => /^dist\/(apps|libs)\/.*\.js$/.test(file))
      .map((file) => readFileSync(join(installed, file), 'utf8'))
      .join('\n');
    const dependencies = Object.keys(manifest(installed).dependencies);
    const imported = dependencies.filter((name) => new RegExp(`(from |import[ (])'${name}['/]`).test(code));
    const peers = imported.flatMap((name) =>
      Object.keys(manifest(join(cwd, 'node_modules', name)).peerDependencies ?? {}),
    );

    expect(dependencies.filter((name) => !imported.includes(name) && !peers.includes(name))).toEqual([]);
  });
});
