import type { RejectedMessageSelection } from '#client/rest';
import { UsageFailure } from '../failure.js';
import type { AccountOptions, DryRunOptions } from '../options.js';

export interface FilterOptions extends AccountOptions {
  topic?: string;
  job?: string;
  batch?: string;
  since?: string;
  until?: string;
}

export interface SelectionOptions extends FilterOptions, DryRunOptions {
  all?: true;
}

export function filterOf({ topic, account, job, batch, since, until }: FilterOptions): RejectedMessageSelection {
  return { topic, account_id: account, job_id: job, batch_id: batch, since, until };
}

/** Throws unless the command names either ids, or --all with any filters. */
export function checkSelection(ids: string[], options: SelectionOptions): void {
  const filtered = Object.values(filterOf(options)).some((value) => value !== undefined);
  if (ids.length > 0 && (options.all || filtered)) throw new UsageFailure('Give ids, or --all with filters, not both.');
  // An empty list of ids, from a script whose search found nothing, must not mean "everything".
  if (ids.length === 0 && !options.all) throw new UsageFailure('Name the records, or pass --all.');
  if (options.dryRun && !options.all) throw new UsageFailure('--dry-run goes with --all.');
}
