import { Option, type Command } from 'commander';
import { id, integer } from '../arguments.js';
import { connect, secretOption, withConnectionOptions, type ConnectionOptions } from '../connection.js';
import { Failure, systemCause, UsageFailure } from '../failure.js';
import { startLocalServer } from '../local-server.js';
import { stopSignal, untilAborted } from '../stop-signal.js';
import { note, print, printableJson } from '../terminal.js';
import { describeArrival } from './describe-arrival.js';
import { receiver, type Behaviour } from './receiver.js';
import { accountSecrets, type SecretSource } from './secrets.js';

export const DEFAULT_LISTEN_PORT = 4000;

interface ListenOptions extends ConnectionOptions {
  port: number;
  host: string;
  secret?: string;
  account?: string;
  fail?: number | true;
  status?: number;
  delay: number;
  forward?: string;
  fromStart?: true;
  json?: true;
}

const EXAMPLES = `
Examples:
  pdfrelay-webhooks listen --account acct_42        verify with the account's secret, read from the server
  pdfrelay-webhooks listen --fail 2 --status 503    accept each delivery at its third attempt
  pdfrelay-webhooks listen --account acct_42 --forward localhost:8080/webhooks
                                                    send the account's new messages to your own application`;

export function addListenCommand(program: Command): void {
  const command = program
    .command('listen')
    .description('receive webhooks on this machine, verify them and print them; or forward them')
    .option('-p, --port <port>', 'the port; 0 picks a free one', integer(0, 65535), DEFAULT_LISTEN_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(new Option('--secret <secret>', 'the signing secret').env('PDFRELAY_WEBHOOK_SECRET'))
    .option('-a, --account <id>', "instead of --secret, read this account's secret from the server", id)
    .option('--fail [attempts]', 'fail every attempt, or this many of each delivery', integer(0))
    .option('--status <code>', 'the status to fail with; 500 unless given. Implies --fail', integer(300, 599))
    .option('--delay <ms>', 'wait this long before answering', integer(0, 3_600_000), 0)
    .addOption(
      new Option(
        '--forward <url>',
        "open no port: follow the account's feed, and POST each message to this URL",
      ).conflicts(['port', 'host', 'fail', 'status', 'delay']),
    )
    .option('--from-start', 'with --forward, begin with the oldest message instead of the next one')
    .option('--json', 'print one line of JSON for each request');
  withConnectionOptions(command)
    .addHelpText('after', EXAMPLES)
    .action((options: ListenOptions) =>
      options.forward === undefined ? listen(options) : forwardTo(options.forward, options, command),
    );
}

async function forwardTo(url: string, options: ListenOptions, command: Command): Promise<void> {
  const { account, fromStart, json } = options;
  if (account === undefined) throw new UsageFailure('--forward needs --account: whose messages to forward.');
  // As without --forward, the account's secret wins over PDFRELAY_WEBHOOK_SECRET, which may be another account's.
  const secret = command.getOptionValueSource('secret') === 'cli' ? options.secret : undefined;
  const { forward } = await import('./forward.js');
  await forward(options, { account, url, secret, fromStart, json });
}

async function listen(options: ListenOptions): Promise<void> {
  if (options.fromStart) throw new UsageFailure('--from-start goes with --forward.');
  const onRequest = receiver(await secretSource(options), behaviour(options), (arrival) =>
    print(options.json ? printableJson(arrival) : describeArrival(arrival)),
  );
  const server = await startLocalServer(onRequest, options.port, options.host).catch((error: unknown) => {
    throw new Failure(`Cannot listen on ${options.host}:${options.port}: ${systemCause(error)}. Try another --port.`);
  });
  const stopped = stopSignal();
  note(`Listening on ${server.url}/ (Ctrl-C stops)`);
  await untilAborted(stopped);
  await server.close();
}

async function secretSource({ account, secret: given, ...connection }: ListenOptions): Promise<SecretSource | null> {
  if (account) return accountSecrets(connect(connection), account);
  const secret = secretOption(given, 'PDFRELAY_WEBHOOK_SECRET');
  if (secret) return { current: () => [secret], refresh: () => Promise.resolve() };
  note('Signatures will not be verified: give --secret, or --account with --key.');
  return null;
}

function behaviour({ fail, status, delay }: ListenOptions): Behaviour {
  const failFirst = typeof fail === 'number' ? fail : fail || status ? Infinity : 0;
  return { failFirst, failWith: status ?? 500, delayMs: delay };
}
