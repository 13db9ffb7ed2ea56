import { existsSync } from 'node:fs';
import { CommanderError } from 'commander';
import { describeFailure, systemCause, UsageFailure } from './failure.js';
import { createProgram } from './program.js';
import { note } from './terminal.js';

// A reader that has seen enough, as in `… | head`, is no error. Commands that must outlive it remove this listener.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  note(`error: Cannot write to standard output: ${systemCause(error)}.`);
  process.exit(1);
});
process.stderr.on('error', () => undefined);

try {
  if (existsSync('.env')) process.loadEnvFile('.env');
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    note(`error: ${describeFailure(error)}`);
    process.exitCode = error instanceof UsageFailure ? 2 : 1;
  }
}
