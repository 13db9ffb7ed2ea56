import { Option, type Command } from 'commander';
import { EVENT_TYPES, type DeliveryStatus } from '#client/rest';
import { ATTEMPT_ERRORS, id, ids, time } from '../arguments.js';
import { withLimit } from '../listing.js';
import { withAccountOptions, withDryRun } from '../options.js';
import { listDeliveries } from './list.js';
import { retryDeliveries } from './retry.js';
import { showDelivery } from './show.js';

const STATUSES: DeliveryStatus[] = ['pending', 'retrying', 'succeeded', 'failed', 'cancelled'];

const RETRY_EXAMPLES = `
Examples:
  pdfrelay-webhooks deliveries retry dlv_… dlv_…
  pdfrelay-webhooks deliveries retry --all --account acct_42 --since 2025-01-15
  pdfrelay-webhooks deliveries retry --all-accounts --status retrying --error dns --since 2h --dry-run`;

export function addDeliveriesCommands(program: Command): void {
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
    .option('--origin <origin>', 'with --all-accounts: only those to this scheme, host and port', id)
    .addOption(
      new Option('--error <cause>', 'with --all-accounts: only those whose last attempt failed so').choices(
        ATTEMPT_ERRORS,
      ),
    );
  withAccountOptions(withDryRun(withFilters(retry)))
    .addHelpText('after', RETRY_EXAMPLES)
    .action(retryDeliveries);
}

function withFilters(command: Command): Command {
  return command
    .addOption(new Option('--status <status>', 'only those with this status').choices(STATUSES))
    .addOption(new Option('--event <type>', 'only those of this event type').choices(EVENT_TYPES))
    .option('--endpoint <id>', 'only those to this endpoint', id)
    .option(
      '--since <time>',
      'only those created from then on: 2025-01-15, 2025-01-15T10:30:00Z, or 2h for two hours ago',
      time,
    )
    .option('--until <time>', 'only those created before then', time);
}
