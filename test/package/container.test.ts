// No container engine is needed: the Dockerfile's steps run in folders, and Compose only reads its file.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { basename, join, relative } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadSettings } from '#platform';
import {
  Child,
  createDatabase,
  freePort,
  REPOSITORY,
  run,
  temporaryFolder,
  TEST_ENV,
  type Env,
} from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { freshClone, userEnv } from './checkout.js';
import { expectToServe } from './serves.js';

interface Stage {
  /** Stands for /app. */
  cwd: string;
  env: Env;
  /** The arguments of the instructions that only describe the container. */
  declared: Record<string, string>;
}

async function buildImage(context: string): Promise<Stage> {
  const read = (name: string): string[] => readFileSync(join(context, name), 'utf8').replaceAll('\\\n', '').split('\n');
  for (const ignored of read('.dockerignore').filter(Boolean))
    rmSync(join(context, ignored), { recursive: true, force: true });
  const stages = new Map<string, Stage>();
  let stage: Stage = { cwd: '', env: {}, declared: {} };
  for (const line of read('Dockerfile').filter((line) => /^[A-Z]/.test(line))) {
    const [instruction = '', ...words] = line.split(/ +/);
    if (instruction === 'FROM') {
      stage = { cwd: temporaryFolder('stage'), env: {}, declared: {} };
      stages.set(`--from=${words[2]}`, stage);
    } else if (instruction === 'COPY') {
      const earlier = stages.get(words[0] ?? '');
      const target = words.pop() ?? '';
      for (const source of earlier ? words.slice(1) : words) {
        const from = earlier ? join(earlier.cwd, relative('/app', source)) : join(context, source);
        cpSync(from, join(stage.cwd, target, target.endsWith('/') ? basename(source) : ''), { recursive: true });
      }
    } else if (instruction === 'RUN') {
      const { uid, gid } = userInfo();
      const command = words.join(' ').replace('-o node -g node', `-o ${uid} -g ${gid}`);
      await run('sh', ['-c', command], { cwd: stage.cwd, env: userEnv(stage.env) });
    } else if (instruction === 'ENV') {
      Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split('='))));
    } else {
      stage.declared[instruction] = words.join(' ');
    }
  }
  return stage;
}

describe.skipIf(lacks('git', 'postgres'))("the Dockerfile's steps", () => {
  let image: Stage;
  beforeAll(async () => {
    image = await buildImage(await freshClone());
  });

  it('leave no build tool and no source in an image that does not run as root', () => {
    const leftovers = ['node_modules/vite', 'node_modules/vitest', 'libs'];

    expect(leftovers.filter((path) => existsSync(join(image.cwd, path)))).toEqual([]);
    expect(image.declared.USER).toBe('node');
  });

  it('give a command that serves and stops on SIGTERM, and a health check that tells the two apart', async () => {
    const settings = { ...TEST_ENV, PORT: String(await freePort()), DATABASE_URL: (await createDatabase()).url };
    const start = (...parts: (string | undefined)[]): Child => {
      const [command, ...args] = parts.flatMap((part) => JSON.parse(part?.slice(part.indexOf('[')) ?? ''));
      return new Child(command, args, { cwd: image.cwd, env: userEnv({ ...image.env, ...settings }) });
    };
    const health = async () => (await start(image.declared.HEALTHCHECK).exited).code;
    const serve = start(image.declared.ENTRYPOINT, image.declared.CMD);

    await expectToServe(serve);

    expect(await health()).toBe(0);
    expect((await serve.stop()).code).toBe(0);
    expect(await health()).toBe(1);
  });
});

const composeCommand =
  spawnSync('docker', ['compose', 'version']).status === 0 ? ['docker', 'compose'] : ['docker-compose'];

describe.skipIf(lacks(composeCommand[0] ?? ''))('docker-compose.yml', () => {
  const { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY } = TEST_ENV;
  const keys = { ADMIN_API_KEY, ENCRYPTION_KEY, AUDIT_SIGNING_KEY, POSTGRES_PASSWORD: 'p@ss/word' };

  /** In a folder of its own, where no `.env` supplies what the test leaves out. */
  function config(env: Env) {
    const cwd = temporaryFolder('compose');
    cpSync(join(REPOSITORY, 'docker-compose.yml'), join(cwd, 'docker-compose.yml'));
    const [command = '', ...args] = [...composeCommand, 'config', '--format', 'json'];
    return new Child(command, args, { cwd, env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env } }).exited;
  }

  it.each(Object.keys(keys))('has no default for %s', async (name) => {
    const { code, stderr } = await config({ ...keys, [name]: undefined });

    expect(code).not.toBe(0);
    expect(stderr).toContain(name);
  });

  it('gives the service valid settings for all three roles, and lets dispatch scale', async () => {
    const { api, dispatch, postgres, kafka } = JSON.parse((await config(keys)).stdout).services;

    expect([api, dispatch].flatMap(({ environment }) => loadSettings(environment).roles)).toEqual([
      'api',
      'ingest',
      'dispatch',
    ]);
    expect([api, dispatch].map(({ environment }) => environment.METRICS_PORT)).toEqual(['9464', '9464']);
    expect(api.ports).toMatchObject([{ target: 3000 }]);
    expect([dispatch.ports, dispatch.container_name]).toEqual([undefined, undefined]);
    expect(kafka.environment.KAFKA_ADVERTISED_LISTENERS).toContain(`://${api.environment.KAFKA_BROKERS}`);
    for (const stateful of [postgres, kafka]) {
      expect(stateful).toMatchObject({ volumes: [{ type: 'volume' }], healthcheck: { test: expect.any(Array) } });
    }
  });
});
