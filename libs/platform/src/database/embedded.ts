import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Duplex } from 'node:stream';
import { PGlite } from '@electric-sql/pglite';
import { lockDirectory } from './directory-lock.js';
import { flushPath, openPgliteOnDisk } from './pglite-on-disk.js';

const [QUERY, SYNC, TERMINATE] = Buffer.from('QSX');

/** What `pg` takes for a socket, with PGlite at the other end. `pg` writes one whole message at a time. */
class PgliteSocket extends Duplex {
  private request: Buffer[] = [];

  constructor(private readonly postgres: PGlite) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {}

  ref(): void {}

  unref(): void {}

  override _read(): void {}

  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    const [kind] = message;
    if (kind === TERMINATE) return done();
    this.request.push(message);
    // The start-up message alone has no letter: it begins with its length.
    if (kind !== QUERY && kind !== SYNC && kind !== 0) return done();
    this.postgres.execProtocolRaw(Buffer.concat(this.request.splice(0))).then((answer) => {
      this.push(Buffer.from(answer));
      // PGlite never waits for I/O, so without this a busy caller would starve sockets and timers.
      setImmediate(done);
    }, done);
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }
}

export interface EmbeddedPostgres {
  connect: () => Duplex;
  close: () => Promise<void>;
}

/** Made under another name and then moved, so that a kill or a power cut in the first start leaves nothing half made. */
async function initialise(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of ['.', ...readdirSync(draft, { recursive: true, encoding: 'utf8' })]) flushPath(join(draft, name));
  renameSync(draft, directory);
  flushPath(dirname(directory));
}

export async function openEmbedded(dataDir: string): Promise<EmbeddedPostgres> {
  const lock = await lockDirectory(dataDir);
  const directory = join(dataDir, 'postgres');
  if (!existsSync(directory)) await initialise(directory);
  const postgres = await openPgliteOnDisk(directory);
  return {
    connect: () => new PgliteSocket(postgres),
    close: async () => {
      await postgres.close();
      lock.close();
    },
  };
}
