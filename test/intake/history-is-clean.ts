import { expect } from 'vitest';
import { runCli, type Server } from '../harness/index.js';

/** `audit verify` fails on any row that `rebuild` would change, and on any value that is missing without an erasure. */
export async function expectCleanHistory({ env }: Server): Promise<void> {
  const { code, stdout, stderr } = await runCli(['audit', 'verify'], { env });
  expect(code, stdout + stderr).toBe(0);
}
