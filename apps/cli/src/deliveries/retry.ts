import type { AttemptError, Client, Count } from '#client/rest';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { UsageFailure } from '../failure.js';
import { accountOfDelivery, knownAccount, requireAccount } from '../find-account.js';
import { printResult, type AccountOptions, type DryRunOptions } from '../options.js';
import { filterOf, type FilterOptions } from './options.js';
import { pausedNote, queued } from './queued.js';

interface RetryOptions extends AccountOptions, FilterOptions, DryRunOptions {
  all?: true;
  allAccounts?: true;
  origin?: string;
  error?: AttemptError;
}

export async function retryDeliveries(ids: string[], options: RetryOptions): Promise<void> {
  const all = options.all ?? options.allAccounts;
  const filtered = [...Object.values(filterOf(options)), options.origin, options.error].some(
    (value) => value !== undefined,
  );
  if (ids.length > 0 && (all || filtered)) throw new UsageFailure('Give ids, or --all with filters, not both.');
  // An empty list of ids, from a script whose search found nothing, must not mean "everything".
  if (ids.length === 0 && !all) throw new UsageFailure('Name the deliveries to retry, or pass --all.');
  if (options.dryRun && !all) throw new UsageFailure('--dry-run goes with --all or --all-accounts.');

  const client = connect(options);
  const result = all ? await retryMatching(client, options) : { count: await retryEach(client, ids, options) };
  await printResult(options, result, `${queued(result, options, 'retry', 'retries')}.${pausedNote(result)}`);
}

async function retryMatching(client: Client, options: RetryOptions): Promise<Count> {
  const filter = { ...filterOf(options), origin: options.origin, error: options.error, dry_run: options.dryRun };
  if (options.allAccounts) return client.retryAllDeliveries(filter);
  return client.retryDeliveries(await requireAccount(client, options.account), filter);
}

async function retryEach(client: Client, ids: string[], options: RetryOptions): Promise<number> {
  const account = (await knownAccount(client, options.account)) ?? undefined;
  const retried = await forEachId(ids, async (id) =>
    client.retryDelivery(await accountOfDelivery(client, account, id), id),
  );
  return retried.length;
}
