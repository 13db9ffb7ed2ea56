import { fileURLToPath } from 'node:url';
import { Child, type Exit } from './child.js';
import { temporaryFolder } from './cleanup.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
/** The command as it ships. */
export const BIN = fileURLToPath(new URL('../../bin/pdfrelay-webhooks.js', import.meta.url));

/** This checkout's command: bundled in a run of the tests, so that it starts quickly. */
export const COMMAND = process.env.TEST_COMMAND || BIN;

/** Optimising embedded Postgres's WebAssembly takes more CPU time than it saves in a test. */
export const EMBEDDED_FLAGS = process.env.TEST_COMMAND ? ['--liftoff-only'] : [];

/** `undefined` takes a variable away. */
export type Env = Record<string, string | undefined>;

export interface CliOptions {
  env?: Env;
  /** Default: an empty folder, so that no `.env` or embedded data of the checkout is picked up. */
  cwd?: string;
  input?: string | Buffer;
  /** Another version's command, or `BIN` for a test of how modules load. Default: `COMMAND`. */
  command?: string;
}

/** Starts the built command. It inherits none of the developer's settings. */
export function spawnCli(
  args: string[],
  { env, cwd = temporaryFolder('cwd'), input, command = COMMAND }: CliOptions = {},
): Child {
  const { PATH, HOME, TMPDIR } = process.env;
  // Any flag makes Node compile its own modules anew, so other processes get none.
  const isEmbedded = args[0] === 'demo' || (!env?.DATABASE_URL && (args[0] === 'serve' || env?.DATA_DIR));
  return new Child(process.execPath, [...(isEmbedded ? EMBEDDED_FLAGS : []), command, ...args], {
    cwd,
    input,
    env: { PATH, HOME, TMPDIR, ...env },
  });
}

/** Runs the built command to its end, whatever its exit code. */
export function runCli(args: string[], options?: CliOptions): Promise<Exit> {
  return spawnCli(args, options).exited;
}
