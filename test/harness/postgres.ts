import { chownSync, lstatSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Child, run } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { sql } from './database.js';
import { freePort } from './free-port.js';
import { findProgram, programPath, unprivilegedUser } from './programs.js';
import type { SmallDisk } from './small-disk.js';

export interface PostgresOptions {
  port?: number;
  /** Server settings. `fsync` is off unless given: data then survives a crash of Postgres, but not of the machine. */
  settings?: Record<string, string>;
  /** Files to put in the data folder, by name: `pg_hba.conf`, `server.crt`, `server.key`. */
  files?: Record<string, string>;
  /** Keeps the tables and temporary files on this disk. The write-ahead log stays outside, so a full disk is no crash. */
  disk?: SmallDisk;
}

const STOP_SIGNALS = { fast: 'SIGINT', immediate: 'SIGQUIT' } as const;

export function canStartPostgres(): boolean {
  return findProgram('initdb') !== undefined;
}

function handToPostgres(path: string): string {
  const user = unprivilegedUser();
  if (user) chownSync(path, user.uid, user.gid);
  return path;
}

/** An empty folder that Postgres may write to. */
export function postgresFolder(): string {
  return handToPostgres(temporaryFolder('postgres'));
}

function writeOwnFile(path: string, content: string): void {
  writeFileSync(path, content, { mode: 0o600 });
  handToPostgres(path);
}

/** A Postgres server on loopback. It keeps its port and data from one `start` to the next. */
export class Postgres {
  private child: Child | undefined;

  constructor(
    readonly port: number,
    private folder: string,
    private readonly settings: Record<string, string>,
  ) {}

  /** The superuser's URL. Give it to `createDatabase`. */
  get url(): string {
    return `postgres://postgres@127.0.0.1:${this.port}/postgres`;
  }

  /** Since its last start. */
  get log(): string {
    return this.child?.output ?? '';
  }

  async start(): Promise<void> {
    const settings = {
      port: this.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      max_connections: '400',
      fsync: 'off',
      ...this.settings,
    };
    const args = [
      '-D',
      this.folder,
      ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ];
    const options = { ...unprivilegedUser(), cwd: this.folder, endSignal: STOP_SIGNALS.immediate };
    this.child = new Child(programPath('postgres'), args, options);
    await this.child.waitUntil('accept connections', () => sql(this.url, 'SELECT 1'));
  }

  /** `immediate` is a crash: no checkpoint, and recovery at the next start. */
  async stop(mode: keyof typeof STOP_SIGNALS = 'fast'): Promise<void> {
    await this.child?.stop(STOP_SIGNALS[mode]);
  }

  /** Sets `default_transaction_read_only` for the whole server, open sessions included. It outlasts a restart. */
  async setReadOnly(readOnly: boolean): Promise<void> {
    await sql(this.url, `ALTER SYSTEM SET default_transaction_read_only = ${readOnly}`);
    await sql(this.url, 'SELECT pg_reload_conf()');
  }

  /** Starts it again as a standby, which answers reads until `promote`. */
  async restartAsStandby(): Promise<void> {
    await this.stop();
    writeOwnFile(join(this.folder, 'standby.signal'), '');
    await this.start();
  }

  /** A copy as of now, not yet started. The settings say where it gets the write-ahead log from. */
  async baseBackup(settings: Record<string, string>, signal: 'standby' | 'recovery'): Promise<Postgres> {
    const folder = postgresFolder();
    const args = ['--dbname', this.url, '-D', folder, '--checkpoint=fast', '--no-sync', '--no-manifest'];
    await run(programPath('pg_basebackup'), args, { ...unprivilegedUser(), cwd: folder });
    return this.copyIn(folder, settings, signal);
  }

  /** As `baseBackup`, which would leave out tables that lie on a small disk. The copy's go on the same disk. */
  async copyOfStopped(settings: Record<string, string>, signal: 'standby' | 'recovery'): Promise<Postgres> {
    const folder = postgresFolder();
    await run('cp', ['-a', `${this.folder}/.`, folder]);
    if (lstatSync(join(folder, 'base')).isSymbolicLink()) {
      const tables = realpathSync(join(folder, 'base'));
      const copy = join(dirname(tables), basename(folder));
      await run('cp', ['-a', tables, copy]);
      rmSync(join(folder, 'base'));
      symlinkSync(copy, join(folder, 'base'));
    }
    return this.copyIn(folder, settings, signal);
  }

  /** Both must be stopped. Each then starts on its own port with the other's data. */
  swapDataWith(other: Postgres): void {
    [this.folder, other.folder] = [other.folder, this.folder];
  }

  async remove(): Promise<void> {
    await this.stop('immediate');
    for (const folder of [realpathSync(join(this.folder, 'base')), this.folder]) rmSync(folder, { recursive: true });
  }

  private async copyIn(folder: string, settings: Record<string, string>, signal: string): Promise<Postgres> {
    writeOwnFile(join(folder, `${signal}.signal`), '');
    return new Postgres(await freePort(), folder, { ...this.settings, ...settings });
  }

  async promote(): Promise<void> {
    await sql(this.url, 'SELECT pg_promote()');
  }

  async restart(mode?: keyof typeof STOP_SIGNALS): Promise<void> {
    await this.stop(mode);
    await this.start();
  }
}

export async function startPostgres({
  port,
  settings = {},
  files = {},
  disk,
}: PostgresOptions = {}): Promise<Postgres> {
  const folder = postgresFolder();
  const args = ['-D', folder, '-U', 'postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
  await run(programPath('initdb'), args, { ...unprivilegedUser(), cwd: folder });
  for (const [name, content] of Object.entries(files)) writeOwnFile(join(folder, name), content);
  if (disk) {
    await run('mv', [join(folder, 'base'), disk.folder]);
    symlinkSync(join(disk.folder, 'base'), join(folder, 'base'));
  }
  const postgres = new Postgres(port ?? (await freePort()), folder, settings);
  await postgres.start();
  return postgres;
}
