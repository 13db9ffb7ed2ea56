import { readOwnUrls } from '#deliveries';
import type { Append } from '#event-store';
import { bulk } from '#platform';
import { batchStream, countItems, evolveBatch, type Batch, type BatchFact, type Count } from '../domain/batch.js';
import { outgoingBody, toSeconds, type Message } from '../domain/message.js';
import { batchRow, lockBatches, upsertBatches } from '../store/batch-rows.js';
import { isOfJob } from '../store/message-rows.js';
import type { Arrival } from './draft.js';
import type { OwnUrls, SealedUrl } from './own-urls.js';

const findCountedJobs = bulk(
  'find-counted-jobs',
  { account_id: 'text', batch_id: 'text', job_id: 'text' },
  ({ rows }) => `
    SELECT r.* FROM ${rows}, LATERAL (
      -- Written so that the planner can only use messages_by_job: by another index it would walk the batch for each job.
      SELECT FROM messages
      WHERE ${isOfJob('r.job_id')} AND hashtext(coalesce(batch_id, '')) = hashtext(r.batch_id)
        AND (batch_id = r.batch_id AND account_id = r.account_id) IS TRUE
      LIMIT 1
    ) AS found`,
);

type Filled = NonNullable<Count<{ arrival: Arrival }>['filled']>;

interface Entry {
  id: string;
  accountId: string;
  batchId: string;
  state: Batch | null;
  changed: boolean;
  jobsCounted: Set<string>;
  arrivals: Arrival[];
}

/** The `batch.completed` that the service sends in the producer's place. */
export function derivedCompletion(
  { accountId, batchId }: Pick<Batch, 'accountId' | 'batchId'>,
  { completed, failed }: Pick<Filled, 'completed' | 'failed'>,
  now: Date,
): Message {
  const [event, timestamp] = ['batch.completed', toSeconds(now)] as const;
  const tally = { total_items: completed + failed, completed_items: completed, failed_items: failed };
  const body = outgoingBody(event, timestamp, { batch_id: batchId, status: 'completed', ...tally });
  const unset = { key: null, jobId: null, webhookUrl: null, itemEvents: null, batchSize: null };
  return { event, accountId, batchId, timestamp, body, failed: false, ...unset };
}

/** The batches that one transaction's messages belong to, locked until it ends. */
export class BatchCounter {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly tx: Append,
    private readonly ownUrls: OwnUrls,
  ) {}

  async lock(arrivals: readonly Arrival[]): Promise<void> {
    const jobs = arrivals.flatMap((arrival) => {
      const { accountId, batchId, jobId } = arrival.message;
      if (batchId === null) return [];
      this.entryOf(accountId, batchId).arrivals.push(arrival);
      return jobId === null ? [] : { account_id: accountId, batch_id: batchId, job_id: jobId };
    });
    if (this.entries.size === 0) return;
    const ids = [...this.entries.values()].map((entry) => entry.id);
    const batches = await lockBatches(this.tx, ids);
    // Only once the batches are locked, so that no job is counted between this read and the commit.
    const counted = await this.tx.query<(typeof jobs)[number]>(findCountedJobs(jobs));
    for (const batch of batches) this.entryOf(batch.accountId, batch.batchId).state = batch;
    for (const job of counted) this.entryOf(job.account_id, job.batch_id).jobsCounted.add(job.job_id);
  }

  /** Counts the new items. Gives a derived `batch.completed` for each item that fills its batch. */
  async count(added: ReadonlyMap<Arrival, string>): Promise<Map<Arrival, Arrival>> {
    const full: { entry: Entry; filled: Filled }[] = [];
    for (const entry of this.entries.values()) {
      const items = entry.arrivals.flatMap((arrival) => {
        const { jobId, failed, batchSize } = arrival.message;
        const messageId = added.get(arrival);
        return messageId && jobId ? { arrival, messageId, jobId, failed, batchSize, hasOwnUrl: !!arrival.ownUrl } : [];
      });
      const { counted, filled } = countItems(entry.batchId, entry.state, items, entry.jobsCounted);
      if (counted) this.record(entry, { type: 'BatchItemsCounted', data: counted }, 'system');
      if (filled) full.push({ entry, filled });
    }
    const urls = await this.findUrls(
      full.flatMap(({ filled }) => filled.urlMessageId ?? []),
      added,
    );
    return new Map(
      full.map(({ entry, filled }) => {
        const ownUrl = filled.urlMessageId ? (urls.get(filled.urlMessageId) ?? this.ownUrls.reuse(null)) : null;
        const { arrival } = filled.by;
        const message = derivedCompletion(entry, filled, this.tx.now);
        // No record held this message, so it has no source. It belongs to the trace of the item that caused it.
        return [arrival, { message, actor: 'system', recordedIn: arrival.recordedIn, ownUrl }];
      }),
    );
  }

  /** The batch of a `batch.completed`, and the message that has completed it, if one has. */
  completionOf({ message }: Arrival): { batch: string; messageId: string | null } {
    const { id, state } = this.entryOf(message.accountId, message.batchId ?? '');
    return { batch: id, messageId: state?.messageId ?? null };
  }

  complete({ message, actor }: Arrival, messageId: string): void {
    const entry = this.entryOf(message.accountId, message.batchId ?? '');
    this.record(entry, { type: 'BatchCompleted', data: { batch_id: entry.batchId, message_id: messageId } }, actor);
  }

  save(): void {
    const rows = [...this.entries.values()].flatMap(({ changed, state }) => (changed && state ? batchRow(state) : []));
    if (rows.length > 0) this.tx.send(upsertBatches(rows));
  }

  private entryOf(accountId: string, batchId: string): Entry {
    const key = `${accountId} ${batchId}`;
    let entry = this.entries.get(key);
    if (!entry) {
      const id = batchStream(accountId, batchId);
      entry = { id, accountId, batchId, state: null, changed: false, jobsCounted: new Set(), arrivals: [] };
      this.entries.set(key, entry);
    }
    return entry;
  }

  private record(entry: Entry, fact: BatchFact, actor: string): void {
    const { id: stream, accountId, state } = entry;
    const occurredAt = state && state.updatedAt > this.tx.now ? state.updatedAt : this.tx.now;
    const event = { stream, version: (state?.version ?? 0) + 1, accountId, occurredAt, actor, ...fact };
    entry.state = evolveBatch(state, event);
    entry.changed = true;
    this.tx.append([event]);
  }

  /** The own URLs of these messages, whether they are being recorded now or were before. */
  private async findUrls(ids: string[], added: ReadonlyMap<Arrival, string>): Promise<Map<string, SealedUrl | null>> {
    if (ids.length === 0) return new Map();
    const stored = await readOwnUrls(this.tx, ids);
    return new Map([
      ...[...stored].map(([id, sealed]) => [id, this.ownUrls.reuse(sealed)] as const),
      ...[...added].map(([arrival, id]) => [id, arrival.ownUrl] as const),
    ]);
  }
}
