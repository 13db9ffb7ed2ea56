import { Option, type Command } from 'commander';
import { EVENT_TYPES, type DeliveryStatus } from '#client/rest';
import { id, integer, time } from '../arguments.js';
import { withConnectionOptions } from '../connection.js';
import { listDeliveries } from './list.js';
import { retryDeliveries } from './retry.js';
import { showDelivery } from './show.js';

const STATUSES: DeliveryStatus[] = ['pending', 'retrying', 'succeeded', 'failed', 'cancelled'];

const RETRY_EXAMPLES = `
Examples:
  pdfrelay-webhooks deliveries retry dlv_… dlv_…
  pdfrelay-webhooks deliveries retry --all --account acct_42 --since 2025-01-15`;

export function addDeliveriesCommands(program: Command): void {
  const deliveries = program.command('deliveries').description('list, show and retry deliveries');

  const list = deliveries
    .command('list')
    .description("list an account's deliveries, or a job's or a batch's, newest first")
    .option('--job <id>', 'only those of this job; needs no --account', id)
    .option('--batch <id>', 'only those of this batch; needs no --account', id)
    .option('-n, --limit <count>', 'at most this many', integer(1), 50)
    .addOption(new Option('--all', 'no limit').conflicts('limit'));
  withSharedOptions(withFilters(list)).action(listDeliveries);

  const show = deliveries
    .command('show')
    .description('show a delivery, its payload and every attempt')
    .argument('<id>', "the delivery's id", id);
  withSharedOptions(show).action(showDelivery);

  const retry = deliveries
    .command('retry')
    .description('make one more attempt now')
    .argument('[ids...]', "the deliveries' ids", (text, ids: string[] = []) => [...ids, id(text)])
    .option('--all', 'instead of ids: every delivery that the filters match; failed ones, unless --status is given');
  withSharedOptions(withFilters(retry)).addHelpText('after', RETRY_EXAMPLES).action(retryDeliveries);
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

function withSharedOptions(command: Command): Command {
  return withConnectionOptions(
    command
      .option('-a, --account <id>', 'the account, where the key or the ids do not tell', id)
      .option('--json', 'print JSON'),
  );
}
