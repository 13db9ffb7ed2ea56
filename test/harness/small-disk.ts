import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './child.js';
import { onCleanUp, temporaryFolder } from './cleanup.js';

/** A real file system of a fixed size, in memory. Give it to `startPostgres`. */
export class SmallDisk {
  constructor(readonly folder: string) {}

  /** Takes all the space that is left. */
  fill(): void {
    try {
      for (;;) appendFileSync(join(this.folder, 'filler'), Buffer.alloc(1 << 20));
    } catch (error) {
      if (!(error instanceof Error && 'code' in error && error.code === 'ENOSPC')) throw error;
    }
  }

  free(): void {
    rmSync(join(this.folder, 'filler'), { force: true });
  }
}

export function canMakeSmallDisk(): boolean {
  const folder = temporaryFolder('disk');
  return (
    spawnSync('mount', ['-t', 'tmpfs', 'tmpfs', folder]).status === 0 && spawnSync('umount', [folder]).status === 0
  );
}

export async function makeSmallDisk(megabytes = 64): Promise<SmallDisk> {
  const folder = temporaryFolder('disk');
  await run('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]);
  onCleanUp(() => run('umount', ['--lazy', folder]));
  chmodSync(folder, 0o777);
  return new SmallDisk(folder);
}
