import { existsSync } from 'node:fs';
import { CommanderError } from 'commander';
import { describeFailure, UsageFailure } from './failure.js';
import { watchOutput } from './closed-output.js';
import { createProgram } from './program.js';
import { note } from './terminal.js';

watchOutput();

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
