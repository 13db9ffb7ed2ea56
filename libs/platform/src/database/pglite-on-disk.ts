import { closeSync, fsyncSync, openSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** What is used of Emscripten's file system beyond PGlite's types. test/production/embedded.test.ts fails if it changes. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  /** Turns Node's error into the errno that Postgres sees. */
  tryFSOperation: (operation: () => void) => void;
}

function flush(descriptor: number): void {
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Windows flushes only what is open for writing, which a folder never is.
    if (process.platform !== 'win32' || (error as NodeJS.ErrnoException).code !== 'EPERM') throw error;
  }
}

/** Returns once a file's content, or a folder's list of names, is on the disk. */
export function flushPath(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    flush(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** PGlite's own file system answers `fsync` without doing anything. */
class FlushingFileSystem extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: { NODEFS: unknown }): void => {
      const files = module.NODEFS as NodeFileSystem;
      files.stream_ops.fsync = ({ nfd }) => {
        files.tryFSOperation(() => flush(nfd));
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

/** A PGlite whose commits are on the disk before they are confirmed, as a server's are. */
export function openPgliteOnDisk(directory: string): Promise<PGlite> {
  // -F turns fsync off. The default for the write-ahead log, fdatasync, never reaches the file system.
  const startParams = [...PGlite.defaultStartParams.filter((each) => each !== '-F'), '-c', 'wal_sync_method=fsync'];
  return PGlite.create({ fs: new FlushingFileSystem(directory), startParams });
}
