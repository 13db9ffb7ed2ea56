import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** Debian and Homebrew keep Postgres's server programs off the PATH; Debian puts PgBouncer in sbin. */
function foldersOffThePath(): string[] {
  const configured = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' });
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  return [
    ...(configured.status === 0 ? [configured.stdout.trim()] : []),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
    '/usr/sbin',
  ];
}

function findIn(folders: string[], name: string): string | undefined {
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function findChromium(): string | undefined {
  const onMac = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  // The shell comes first: the whole browser spends half of its time on windows that nobody sees.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const candidates = [process.env.CHROMIUM_PATH, ...names.map((name) => findIn(pathFolders(), name)), onMac];
  return candidates.find((path) => path !== undefined && existsSync(path));
}

function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

/** The full path of a program. `chromium` also finds Chrome, or what CHROMIUM_PATH names. */
export function findProgram(name: string): string | undefined {
  return name === 'chromium' ? findChromium() : (findIn(pathFolders(), name) ?? findIn(foldersOffThePath(), name));
}

export function programPath(name: string): string {
  const path = findProgram(name);
  if (path === undefined) throw new Error(`${name} is not installed. Guard the test with lacks('${name}').`);
  return path;
}

/** Postgres and PgBouncer refuse to run as root: spawn options that name another user in that case. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(spawnSync('id', [flag, 'nobody'], { encoding: 'utf8' }).stdout);
  return { uid: id('-u'), gid: id('-g') };
}
