import type { Command } from 'commander';
import { id } from './arguments.js';
import { withConnectionOptions, type ConnectionOptions } from './connection.js';
import { print, printableJson } from './terminal.js';

export interface SharedOptions extends ConnectionOptions {
  json?: true;
}

export interface AccountOptions extends SharedOptions {
  account?: string;
}

export interface DryRunOptions {
  dryRun?: true;
}

/** What every command that talks to a server takes. */
export function withSharedOptions(command: Command): Command {
  return withConnectionOptions(command.option('--json', 'print JSON'));
}

export function withAccountOptions(command: Command): Command {
  return withSharedOptions(
    command.option('-a, --account <id>', 'the account, where the key or the ids do not tell', id),
  );
}

export function withDryRun(command: Command): Command {
  return command.option('--dry-run', 'change nothing, and say what would be done');
}

/** Prints `value` if --json was given, else `text`, which must be printable already. */
export function printResult({ json }: SharedOptions, value: object, text: string): Promise<void> {
  return print(json ? printableJson(value) : text);
}
