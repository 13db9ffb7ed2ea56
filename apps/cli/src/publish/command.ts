import type { Command } from 'commander';
import { integer } from '../arguments.js';
import { outliveReader } from '../closed-output.js';
import { connect, withConnectionOptions, type ConnectionOptions } from '../connection.js';
import { Failure, UsageFailure } from '../failure.js';
import { note, print, printable } from '../terminal.js';
import { Publisher } from './publisher.js';
import type { Report, Verdict } from './report.js';
import type { Entry, ReadValue } from '../json-input/split-json.js';

interface PublishOptions extends ConnectionOptions {
  check?: true;
  catalogue?: string;
  json?: true;
  wait: number;
}

/** Gives one verdict for each message, in order. */
type Judge = (messages: ReadValue[]) => Verdict[] | Promise<Verdict[]>;

const EXAMPLE = `
A message:
  {"event":"job.completed","account_id":"acct_42","data":{"job_id":"job_abc123","pages":3}}

A bad message is named by its line, the others go through, and the exit status is 1.
With --check, so it is for a message that does not fit its type's schema.
Publishing a file again is safe: what was recorded before counts as a duplicate.`;

export function addPublishCommand(program: Command): void {
  const command = program
    .command('publish')
    .description('publish messages from a file or standard input')
    .argument('[file]', 'JSON, a JSON array or JSON Lines; standard input if absent or "-"')
    .option('--check', "only validate: by the server's event types if there is a key, or else by the built-in ones")
    .option('--catalogue <file>', 'with --check: validate by the types that "event-types pull" wrote, with no server')
    .option('--json', "print each message's outcome as a line of JSON")
    .option('--wait <seconds>', 'how long to wait for a server that is busy or restarting', integer(0, 86_400), 300);
  withConnectionOptions(command).addHelpText('after', EXAMPLE).action(publish);
}

async function publish(file: string | undefined, options: PublishOptions): Promise<void> {
  if (options.catalogue !== undefined && !options.check) throw new UsageFailure('--catalogue is only for --check.');
  outliveReader();
  const outcomes = options.check ? (['valid'] as const) : (['accepted', 'skipped', 'duplicate'] as const);
  const { Report } = await import('./report.js');
  const report = new Report([...outcomes, 'rejected'], options.json ?? false);
  const judge = options.check ? await checking(options) : publishing(options, report);
  const { readBatches } = await import('../json-input/read-batches.js');

  try {
    for await (const entries of readBatches(file)) await report.add(await judged(entries, judge));
  } catch (error) {
    report.progress.clear();
    if (report.total > 0) note(`Stopped after ${report.summary()}. It is safe to run the same command again.`);
    throw error;
  }

  report.progress.clear();
  // A producer whose export failed must not pass its check with an empty file.
  if (options.check && report.total === 0) throw new Failure('The input holds no message, so nothing was checked.');
  if (report.hasFaults) process.exitCode = 1;
  if (options.json) note(report.summary());
  else await print(report.summary());
}

async function checking(options: PublishOptions): Promise<Judge> {
  const { checkMessages, typesToCheckBy } = await import('./check-messages.js');
  const types = await typesToCheckBy(options);
  return (messages) => checkMessages(messages, types);
}

function publishing(options: PublishOptions, { progress }: Report): Judge {
  // The publisher waits out a 429 itself, for as long as --wait says.
  const publisher = new Publisher(connect(options, 0), options.wait * 1000, (cause) =>
    progress.note(`Waiting up to ${options.wait} s for the server. ${printable(cause)}`),
  );
  return (messages) => publisher.send(messages.map(({ json }) => json));
}

async function judged(entries: Entry[], judge: Judge): Promise<[Entry, Verdict][]> {
  const verdicts = await judge(entries.filter((entry) => 'json' in entry));
  let next = 0;
  return entries.map((entry) => {
    if ('problem' in entry) return [entry, { status: 'rejected', errors: [{ field: '', message: entry.problem }] }];
    const verdict = verdicts[next++];
    if (!verdict) throw new Failure('The server gave fewer outcomes than it was sent messages. Check --url.');
    return [entry, verdict];
  });
}
