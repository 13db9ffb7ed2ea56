import { Option, type Command } from 'commander';
import { ATTEMPT_ERRORS, type DeliveryStatus } from '#client/rest';
import { eventType, id, ids, time } from '../arguments.js';
import { withYes } from '../confirm.js';
import { withLimit } from '../listing.js';
import { withAccountOptions, withDryRun } from '../options.js';
import { listDeliveries } from './list.js';
import { dismiss, listUndelivered, recover } from './recover.js';
import { retryDeliveries } from './retry.js';
import { sendAgain } from './send-again.js';
import { showDelivery } from './show.js';

const STATUSES: DeliveryStatus[] = ['pending', 'retrying', 'succeeded', 'failed', 'cancelled'];

const RETRY_EXAMPLES = `
Examples:
  pdfrelay-webhooks deliveries retry dlv_… dlv_…
  pdfrelay-webhooks deliveries retry --all --account acct_42 --since 2025-01-15
  pdfrelay-webhooks deliveries retry --all-accounts --status retrying --error dns --since 2h --dry-run`;

function addSendingAgain(program: Command): void {
  withScope(program.command('recover').description('send, once each, all that waits for a retry or is owed')).action(
    recover,
  );

  const again = program
    .command('send-again')
    .description('send one message again; asks first if it has arrived or is on its way')
    .argument('<id>', "the message's id, or that of one of its deliveries", id)
    .option('--endpoint <id>', 'to this endpoint, even if it was never meant for it', id);
  withAccountOptions(withYes(again)).action(sendAgain);

  const undelivered = program.command('undelivered').description('count what has not arrived, or dismiss it');
  withAccountOptions(
    undelivered.command('list').description('count what waits for a retry and what is owed, for each destination'),
  ).action(listUndelivered);
  withYes(withScope(undelivered.command('dismiss').description('give up on what is owed'))).action(dismiss);
}

function withScope(command: Command): Command {
  command
    .option('--endpoint <id>', 'only this endpoint', id)
    .addOption(
      new Option('--origin <origin>', "only messages' own URLs at this scheme, host and port").conflicts('endpoint'),
    )
    .option('--since <time>', 'only messages recorded from then on: 2025-01-15, or 2h for two hours ago', time);
  return withAccountOptions(withDryRun(command));
}

export function addDeliveriesCommands(program: Command): void {
  addSendingAgain(program);
  const deliveries = program.command('deliveries').description('list, show and retry deliveries');

  const list = deliveries
    .command('list')
    .description("list an account's deliveries, or a job's or a batch's, newest first")
    .option('--job <id>', 'only those of this job; needs no --account', id)
    .option('--batch <id>', 'only those of this batch; needs no --account', id);
  withAccountOptions(withFilters(withLimit(list))).action(listDeliveries);

  const show = deliveries
    .command('show')
    .description('show a delivery, its payload and every attempt')
    .argument('<id>', "the delivery's id", id);
  withAccountOptions(show).action(showDelivery);

  const retry = deliveries
    .command('retry')
    .description('make one more attempt now')
    .argument('[ids...]', "the deliveries' ids", ids)
    .option('--all', 'instead of ids: every delivery that the filters match; failed ones, unless --status is given')
    .addOption(new Option('--all-accounts', 'as --all, in every account').conflicts('account'))
    .option('--origin <origin>', 'only those to this scheme, host and port', id)
    .addOption(new Option('--error <cause>', 'only those whose last attempt failed so').choices(ATTEMPT_ERRORS));
  withAccountOptions(withDryRun(withFilters(retry)))
    .addHelpText('after', RETRY_EXAMPLES)
    .action(retryDeliveries);
}

function withFilters(command: Command): Command {
  return command
    .addOption(new Option('--status <status>', 'only those with this status').choices(STATUSES))
    .addOption(new Option('--event <type>', 'only those of this event type').argParser(eventType))
    .option('--endpoint <id>', 'only those to this endpoint', id)
    .option(
      '--since <time>',
      'only those created from then on: 2025-01-15, 2025-01-15T10:30:00Z, or 2h for two hours ago',
      time,
    )
    .option('--until <time>', 'only those created before then', time);
}
