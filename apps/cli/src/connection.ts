import { Option, type Command } from 'commander';
import { Client } from '#client/rest';
import { readSecretFile } from '#platform/pure';
import { UsageFailure } from './failure.js';

export interface ConnectionOptions {
  url?: string;
  key?: string;
}

export function withConnectionOptions(command: Command): Command {
  return command
    .addOption(new Option('--url <url>', 'the server; http://127.0.0.1:3000 unless given').env('PDFRELAY_URL'))
    .addOption(new Option('--key <key>', 'an API key').env('PDFRELAY_API_KEY'));
}

/** A flag wins. Otherwise the value comes from the variable, or from the file that `<variable>_FILE` names. */
export function secretOption(given: string | undefined, variable: string): string | undefined {
  if (given && given !== process.env[variable]) return given;
  return readSecretFile(process.env, variable) ?? given;
}

export function connect({ url, key: given }: ConnectionOptions, busyWaitMs?: number, timeoutMs?: number): Client {
  const key = secretOption(given, 'PDFRELAY_API_KEY');
  if (!key) {
    throw new UsageFailure(
      'No API key. Pass --key or set PDFRELAY_API_KEY. An embedded server prints its admin key when it starts.',
    );
  }
  try {
    return new Client({ url: url?.trim() || 'http://127.0.0.1:3000', key, busyWaitMs, timeoutMs });
  } catch (error) {
    throw error instanceof TypeError ? new UsageFailure(error.message) : error;
  }
}
