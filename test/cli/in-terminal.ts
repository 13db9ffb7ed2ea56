import { join } from 'node:path';
import { Child, REPOSITORY, temporaryFolder, type Exit } from '../harness/index.js';

const IN_PTY = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

/** Runs the built command in a pseudo-terminal, with `typed` as the keyboard. Both of its outputs arrive as `stdout`. */
export function runInTerminal(args: string[], env: Record<string, string>, typed = ''): Promise<Exit> {
  const command = [process.execPath, join(REPOSITORY, 'bin/pdfrelay-webhooks.js'), ...args];
  const { PATH, HOME } = process.env;
  const options = { env: { PATH, HOME, ...env }, cwd: temporaryFolder('cwd'), input: typed };
  return new Child('python3', ['-c', IN_PTY, ...command], options).exited;
}
