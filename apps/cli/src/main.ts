import { statSync } from 'node:fs';
import { CommanderError } from 'commander';
import { loadLibrarySecrets } from '#platform/pure';
import { describeFailure, UsageFailure } from './failure.js';
import { watchOutput } from './closed-output.js';
import { createProgram } from './program.js';
import { note } from './terminal.js';

watchOutput();

/** The environment wins over the file. A folder of that name is something else, such as a Python environment. */
async function loadEnvFile(file: string): Promise<void> {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) return;
  const { readEnvFile } = await import('#platform/env-file');
  for (const [name, value] of Object.entries(readEnvFile(file))) process.env[name] ??= value;
}

/** Node ends without a word when a command still waits and no socket or timer is left that could wake it. */
function reportEmptyEventLoop(): void {
  note('error: The event loop ran empty before the command had finished. This is a fault in pdfrelay-webhooks.');
  process.exitCode = 1;
}

async function main(): Promise<void> {
  process.once('beforeExit', reportEmptyEventLoop);
  try {
    await loadEnvFile('.env');
    loadLibrarySecrets(process.env);
    await createProgram().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      note(`error: ${describeFailure(error)}`);
      process.exitCode = error instanceof UsageFailure ? 2 : 1;
    }
  } finally {
    process.off('beforeExit', reportEmptyEventLoop);
  }
}

void main();
