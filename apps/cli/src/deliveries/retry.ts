import { ApiError, type Client } from '#client/rest';
import { outliveReader } from '../closed-output.js';
import { connect } from '../connection.js';
import { describeFailure, Failure, UsageFailure } from '../failure.js';
import { counted, note, print, printable, printableJson } from '../terminal.js';
import { accountIsMissing, accountOfDelivery, knownAccount } from './find-account.js';
import { filterOf, type FilterOptions, type SharedOptions } from './options.js';

interface RetryOptions extends SharedOptions, FilterOptions {
  all?: true;
}

export async function retryDeliveries(ids: string[], options: RetryOptions): Promise<void> {
  const filtered = Object.values(filterOf(options)).some((value) => value !== undefined);
  if (ids.length > 0 && (options.all || filtered)) throw new UsageFailure('Give ids, or --all with filters, not both.');
  // An empty list of ids, from a script whose search found nothing, must not mean "everything".
  if (ids.length === 0 && !options.all) throw new UsageFailure('Name the deliveries to retry, or pass --all.');

  outliveReader();
  const client = connect(options);
  const account = await knownAccount(client, options.account);
  const count = options.all ? await retryMatching(client, account, options) : await retryEach(client, account, ids);
  await print(options.json ? printableJson({ count }) : `Queued ${counted(count, 'retry', 'retries')}.`);
}

async function retryMatching(client: Client, account: string | null, options: RetryOptions): Promise<number> {
  if (account === null) throw await accountIsMissing(client);
  return (await client.retryDeliveries(account, filterOf(options))).count;
}

async function retryEach(client: Client, account: string | null, ids: string[]): Promise<number> {
  let count = 0;
  for (const id of new Set(ids)) {
    try {
      await client.retryDelivery(account ?? (await accountOfDelivery(client, id)), id);
      count++;
    } catch (error) {
      const concernsThisOne = error instanceof ApiError && [400, 404, 409].includes(error.status);
      if (!concernsThisOne && !(error instanceof Failure)) throw error;
      note(`error: ${printable(id)}: ${describeFailure(error)}`);
      process.exitCode = 1;
    }
  }
  return count;
}
