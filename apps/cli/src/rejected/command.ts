import { Option, type Command } from 'commander';
import type { RejectedMessage } from '#client/rest';
import { id, ids, time } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withDryRun, withSharedOptions } from '../options.js';
import { dismiss } from './dismiss.js';
import { listRejected, showRejected } from './read.js';
import { redrive } from './redrive.js';

const STATUSES: RejectedMessage['status'][] = ['open', 'redriven', 'dismissed'];

const REDRIVE_EXAMPLES = `
Examples:
  pdfrelay-webhooks rejected redrive --all --topic job.completed --since 2h --dry-run
  pdfrelay-webhooks rejected show rej_… --message > message.json
  pdfrelay-webhooks rejected redrive rej_… --message message.json

A record that is rejected again stays open, and the exit status is 1.`;

export function addRejectedCommands(program: Command): void {
  const rejected = program.command('rejected').description('list, redrive and dismiss invalid Kafka records');
  const onRecords = (name: string, description: string): Command =>
    withDryRun(
      withFilters(
        rejected
          .command(name)
          .description(description)
          .argument('[ids...]', "the records' ids", ids)
          .option('--all', 'instead of ids: every open record that the filters match'),
      ),
    );

  const list = rejected
    .command('list')
    .description('list rejected records, newest first')
    .addOption(new Option('--status <status>', 'only those with this status').choices(STATUSES));
  withSharedOptions(withLimit(withFilters(list))).action(listRejected);

  const show = rejected
    .command('show')
    .description('show a record, and why it was rejected')
    .argument('<id>', "the record's id", id)
    .option('--raw', 'print its value, or with --json add its value, key and headers; history records the read')
    .option('--message', 'print its message out of any envelope, to correct for redrive --message');
  withSharedOptions(show).action(showRejected);

  const redriving = onRecords('redrive', 'take records in again').option(
    '--message <file>',
    'for one record: the corrected message, as JSON; "-" is standard input',
  );
  withSharedOptions(redriving).addHelpText('after', REDRIVE_EXAMPLES).action(redrive);

  withSharedOptions(withYes(onRecords('dismiss', 'close records for good, without taking them in'))).action(dismiss);
}

function withFilters(command: Command): Command {
  return command
    .option('--topic <topic>', 'only those from this topic', id)
    .option('-a, --account <id>', 'only those of this account', id)
    .option('--job <id>', 'only those of this job', id)
    .option('--batch <id>', 'only those of this batch', id)
    .option(
      '--since <time>',
      'only those set aside from then on: 2025-01-15, 2025-01-15T10:30:00Z, or 2h for two hours ago',
      time,
    )
    .option('--until <time>', 'only those set aside before then', time);
}
