import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending: (() => unknown)[] = [];

/** Registers work for the end of the test file. */
export function onCleanUp(work: () => unknown): void {
  pending.push(work);
}

/** Undoes what the harness has made, newest first. Vitest calls it after each file; a script calls it itself. */
export function cleanUp(): Promise<void> {
  return cleanUpAllBut(0);
}

/** Gives a function that undoes only what is made from now on. */
export function cleanUpFromHere(): () => Promise<void> {
  const earlier = pending.length;
  return () => cleanUpAllBut(earlier);
}

async function cleanUpAllBut(oldest: number): Promise<void> {
  const errors: unknown[] = [];
  while (pending.length > oldest) {
    try {
      await pending.pop()?.();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new AggregateError(errors, 'Cleaning up failed');
}

/** An empty folder outside the checkout, removed at clean-up. */
export function temporaryFolder(name = 'test'): string {
  const folder = mkdtempSync(join(tmpdir(), `pdfrelay-${name}-`));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
