import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, run, temporaryFolder, type Env } from '../harness/index.js';

/** What a user's terminal would hold: the way to the registry, and nothing from the npm and Vitest that run this test. */
export function userEnv(extra: Env = {}): Env {
  const inherited =
    /^(npm_(?!config_(registry|cafile)$)|VITEST|NODE_ENV$|FORCE_COLOR$|INIT_CWD$|DATABASE_URL$|KAFKA_|PDFRELAY_)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  const folders = (process.env.PATH ?? '').split(':').filter((folder) => !folder.includes('node_modules/.bin'));
  const npm = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  return { ...env, ...npm, PATH: folders.join(':'), ...extra };
}

/** A fresh clone outside the checkout, with the work that is not committed yet. */
export async function freshClone(): Promise<string> {
  const clone = temporaryFolder('clone');
  const listing = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: REPOSITORY,
  });
  for (const file of listing.split('\0')) {
    if (file !== '' && existsSync(join(REPOSITORY, file))) cpSync(join(REPOSITORY, file), join(clone, file));
  }
  const git = (...args: string[]) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd: clone });
  await git('init', '--quiet');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message=Snapshot');
  return clone;
}
