import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ObjectStore } from './object-store.js';

function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

export class FolderStore implements ObjectStore {
  constructor(private readonly folder: string) {}

  async get(name: string, signal: AbortSignal): Promise<Buffer | null> {
    try {
      return await readFile(join(this.folder, name), { signal });
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null;
      throw error;
    }
  }

  async putIfAbsent(name: string, bytes: Buffer, signal: AbortSignal): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    // The dot keeps one that a kill leaves behind out of a shell's `*`.
    const partial = join(this.folder, `.partial-${randomUUID()}`);
    try {
      await writeFile(partial, bytes, { flush: true, signal });
      // Unlike a rename, a link never replaces a file.
      await link(partial, join(this.folder, name));
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error;
    } finally {
      await rm(partial, { force: true });
    }
    const folder = await open(this.folder);
    await folder.sync().finally(() => folder.close());
  }
}
