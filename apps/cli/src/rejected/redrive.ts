import { describeFieldErrors, type Client, type RedriveCounts, type RedriveOutcome } from '#client/rest';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { Failure, UsageFailure } from '../failure.js';
import type { Entry } from '../json-input/split-json.js';
import { printResult } from '../options.js';
import { counted, note, print, printable, printableJson } from '../terminal.js';
import { checkSelection, filterOf, type SelectionOptions } from './selection.js';

interface RedriveOptions extends SelectionOptions {
  message?: string;
}

export async function redrive(ids: string[], options: RedriveOptions): Promise<void> {
  checkSelection(ids, options);
  if (options.message !== undefined && ids.length !== 1) throw new UsageFailure("--message goes with one record's id.");
  const client = connect(options);
  if (options.all) return redriveMatching(client, options);

  const message = options.message === undefined ? undefined : await readMessage(options.message);
  await forEachId(ids, async (id) => {
    const outcome = await client.redriveRejectedMessage(id, message);
    if (outcome.status === 'rejected') process.exitCode = 1;
    if (options.json) return print(printableJson({ record_id: id, ...outcome }));
    for (const { field, message } of outcome.warnings ?? []) note(printable(`${id}: warning: ${field}: ${message}`));
    await print(printable(`${id}: ${describeOutcome(outcome)}`));
  });
}

async function redriveMatching(client: Client, options: RedriveOptions): Promise<void> {
  const counts = await client.redriveRejectedMessages({ ...filterOf(options), dry_run: options.dryRun });
  await printResult(options, counts, `${options.dryRun ? 'Would try' : 'Tried'} ${describeCounts(counts)}.`);
  const left = counts.outcomes.rejected + counts.outcomes.incomplete;
  if (left === 0) return;
  note(
    `${counted(left, 'record')} ${options.dryRun ? 'would stay' : 'stayed'} open. Correct each with --message, or dismiss them.`,
  );
  process.exitCode = 1;
}

/** The message's JSON as it was written, so that no number is rounded on its way to the server. */
async function readMessage(file: string): Promise<string> {
  const name = file === '-' ? 'Standard input' : file;
  const { readBatches } = await import('../json-input/read-batches.js');
  const { describePlace } = await import('../json-input/split-json.js');
  const entries: Entry[] = [];
  for await (const batch of readBatches(file)) if (entries.push(...batch) > 1) break;
  const [entry] = entries;
  if (entry && 'problem' in entry) throw new Failure(`${name}, ${describePlace(entry)}: ${entry.problem}.`);
  if (!entry || entries.length > 1 || !entry.json.startsWith('{')) {
    throw new Failure(`${name} must hold exactly one message, as a JSON object.`);
  }
  return entry.json;
}

function describeOutcome({ status, id, reason, delivery_ids = [], errors = [] }: RedriveOutcome): string {
  switch (status) {
    case 'accepted':
      return `accepted as ${id}, with ${counted(delivery_ids.length, 'delivery', 'deliveries')}`;
    case 'skipped':
      return `recorded as ${id}, but skipped: ${reason}`;
    case 'duplicate':
      return `a duplicate of ${id}`;
    case 'rejected':
      return `rejected again, and still open: ${describeFieldErrors(errors)}`;
  }
}

function describeCounts({ count, outcomes }: RedriveCounts): string {
  const parts = [
    [outcomes.accepted, 'accepted'],
    [outcomes.skipped, 'skipped'],
    [outcomes.duplicate, 'duplicate'],
    [outcomes.rejected, 'rejected again'],
    [outcomes.incomplete, 'cut short or erased'],
  ] as const;
  return `${counted(count, 'record')}: ${parts.map(([part, what]) => `${part.toLocaleString('en')} ${what}`).join(', ')}`;
}
