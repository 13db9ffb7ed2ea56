import { Option, type Command } from 'commander';
import { Client } from '#client/rest';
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

export function connect({ url, key }: ConnectionOptions, busyWaitMs?: number): Client {
  if (!key) {
    throw new UsageFailure(
      'No API key. Pass --key or set PDFRELAY_API_KEY. An embedded server prints its admin key when it starts.',
    );
  }
  try {
    return new Client({ url: url?.trim() || 'http://127.0.0.1:3000', key, busyWaitMs });
  } catch (error) {
    throw error instanceof TypeError ? new UsageFailure(error.message) : error;
  }
}
