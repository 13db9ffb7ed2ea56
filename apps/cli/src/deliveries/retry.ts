import type { AttemptError, Client } from '#client/rest';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { UsageFailure } from '../failure.js';
import { accountOfDelivery, knownAccount, requireAccount } from '../find-account.js';
import { printResult, type AccountOptions, type DryRunOptions } from '../options.js';
import { counted } from '../terminal.js';
import { filterOf, type FilterOptions } from './options.js';

interface RetryOptions extends AccountOptions, FilterOptions, DryRunOptions {
  all?: true;
  allAccounts?: true;
  origin?: string;
  error?: AttemptError;
}

export async function retryDeliveries(ids: string[], options: RetryOptions): Promise<void> {
  const all = options.all ?? options.allAccounts;
  const filtered = Object.values(filterOf(options)).some((value) => value !== undefined);
  if (ids.length > 0 && (all || filtered)) throw new UsageFailure('Give ids, or --all with filters, not both.');
  if ((options.origin ?? options.error) && !options.allAccounts) {
    throw new UsageFailure('--origin and --error go with --all-accounts.');
  }
  // An empty list of ids, from a script whose search found nothing, must not mean "everything".
  if (ids.length === 0 && !all) throw new UsageFailure('Name the deliveries to retry, or pass --all.');
  if (options.dryRun && !all) throw new UsageFailure('--dry-run goes with --all or --all-accounts.');

  const client = connect(options);
  const count = all ? await retryMatching(client, options) : await retryEach(client, ids, options);
  const verb = options.dryRun ? 'Would queue' : 'Queued';
  await printResult(options, { count }, `${verb} ${counted(count, 'retry', 'retries')}.`);
}

async function retryMatching(client: Client, options: RetryOptions): Promise<number> {
  const filter = { ...filterOf(options), dry_run: options.dryRun };
  const { count } = options.allAccounts
    ? await client.retryAllDeliveries({ ...filter, origin: options.origin, error: options.error })
    : await client.retryDeliveries(await requireAccount(client, options.account), filter);
  return count;
}

async function retryEach(client: Client, ids: string[], options: RetryOptions): Promise<number> {
  const account = await knownAccount(client, options.account);
  const retried = await forEachId(ids, async (id) =>
    client.retryDelivery(account ?? (await accountOfDelivery(client, id)), id),
  );
  return retried.length;
}
