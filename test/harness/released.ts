import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './child.js';
import { REPOSITORY } from './cli.js';

/** The commit that was released with each storage format. */
export const FORMAT_1 = '5ff3709';
export const FORMAT_2 = '9bf0ab3';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pdfrelay-webhooks');

const commands = new Map<string, Promise<string>>();

/** The path of a released commit's own command, built once from git's history. It runs on this checkout's packages. */
export function releasedCommand(commit: string): Promise<string> {
  const command = commands.get(commit) ?? buildRelease(commit);
  commands.set(commit, command);
  return command;
}

/** The folder appears whole or not at all, so a build that was cut short is never taken for a cache. */
async function buildRelease(commit: string): Promise<string> {
  const checkout = Buffer.from(REPOSITORY).toString('base64url').slice(-60);
  const folder = join(CACHE, `release-${commit}-${checkout}`);
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true });
    const partial = mkdtempSync(join(CACHE, 'partial-'));
    try {
      const archive = join(partial, 'source.tar');
      await run('git', ['archive', '--output', archive, commit], { cwd: REPOSITORY });
      await run('tar', ['-xf', archive], { cwd: partial });
      symlinkSync(join(REPOSITORY, 'node_modules'), join(partial, 'node_modules'));
      const compiler = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
      await run(process.execPath, [compiler, '-p', 'tsconfig.build.json', '--noCheck', '--declaration', 'false'], {
        cwd: partial,
      });
      if (!existsSync(folder)) renameSync(partial, folder);
    } finally {
      rmSync(partial, { recursive: true, force: true });
    }
  }
  return join(folder, 'bin/pdfrelay-webhooks.js');
}
