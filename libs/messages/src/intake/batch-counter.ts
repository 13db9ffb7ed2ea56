import { readOwnUrls } from '#deliveries';
import type { Append } from '#event-store';
import { batchStream, countItems, evolveBatch } from '../domain/batch.js';
import type { Batch, BatchFact, BatchItem, Count, CountedAs } from '../domain/batch.js';
import { derivedCompletion } from '../domain/derived-completion.js';
import { belongsToBatch } from '../domain/message.js';
import { batchRow, lockBatches, upsertBatches } from '../store/batch-rows.js';
import { findReports, readReports, withUnusableUrl, type JobOfBatch, type Report } from '../store/earlier-items.js';
import type { Arrival, Draft } from './draft.js';
import type { OwnUrls, SealedUrl } from './own-urls.js';

type Item = BatchItem & { arrival: Arrival };

interface Entry {
  id: string;
  accountId: string;
  batchId: string;
  state: Batch | null;
  changed: boolean;
  jobs: Map<string, CountedAs>;
  urlIsUnusable: boolean;
  arrivals: Arrival[];
}

function itemOf(arrival: Arrival, messageId: string | undefined): Item | [] {
  const { jobId, failed, batchSize } = arrival.message;
  const ownUrl = arrival.ownUrl && (arrival.ownUrl.usable ? 'usable' : 'unusable');
  return messageId && jobId ? { arrival, messageId, jobId, failed, batchSize, ownUrl } : [];
}

/** The batches that one transaction's messages belong to, locked until it ends. */
export class BatchCounter {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly tx: Append) {}

  async lock(arrivals: readonly Arrival[]): Promise<void> {
    const jobs = new Map<string, JobOfBatch>();
    for (const arrival of arrivals) {
      if (!belongsToBatch(arrival.message)) continue;
      const { accountId, batchId, jobId } = arrival.message;
      const entry = this.entryOf(accountId, batchId);
      entry.arrivals.push(arrival);
      if (jobId !== null) jobs.set(entry.id + jobId, { account_id: accountId, batch_id: batchId, job_id: jobId });
    }
    if (this.entries.size === 0) return;
    const ids = [...this.entries.values()].map((entry) => entry.id);
    const batches = await lockBatches(this.tx, ids);
    // Only once the batches are locked, so that no job is counted between these reads and the commit.
    const [reports, unusable] = await Promise.all([
      findReports(this.tx, [...jobs.values()]),
      withUnusableUrl(
        this.tx,
        batches.flatMap(({ urlMessageId }) => urlMessageId ?? []),
      ),
    ]);
    for (const batch of batches) {
      const entry = this.entryOf(batch.accountId, batch.batchId);
      entry.state = batch;
      entry.urlIsUnusable = unusable.has(batch.urlMessageId ?? '');
    }
    await this.recallJobs(reports);
  }

  /** Counts the new items. Gives a derived `batch.completed` for each item that fills its batch. */
  async count(added: ReadonlyMap<Arrival, Draft>, ownUrls: OwnUrls): Promise<Map<Arrival, Arrival>> {
    const full: { entry: Entry; filled: NonNullable<Count<Item>['filled']> }[] = [];
    for (const entry of this.entries.values()) {
      const items = entry.arrivals.flatMap((arrival) => itemOf(arrival, added.get(arrival)?.id));
      const { counted, filled } = countItems(entry.batchId, entry.state, items, entry);
      if (counted) this.record(entry, { type: 'BatchItemsCounted', data: counted }, 'system');
      if (filled) full.push({ entry, filled });
    }
    const urls = await this.findUrls(
      full.flatMap(({ filled }) => filled.urlMessageId ?? []),
      added,
      ownUrls,
    );
    return new Map(
      full.map(({ entry, filled }) => {
        const ownUrl = filled.urlMessageId ? (urls.get(filled.urlMessageId) ?? ownUrls.reuse(null)) : null;
        const { arrival } = filled.by;
        const message = derivedCompletion(entry, filled, this.tx.now);
        // No record held this message, so it has no source. It belongs to the trace of the item that caused it.
        return [arrival, { message, actor: 'system', recordedIn: arrival.recordedIn, ownUrl, derived: 'when full' }];
      }),
    );
  }

  /** The batch of a `batch.completed`. It has no state until something has been recorded of it. */
  batchOf({ message }: Arrival): Pick<Entry, 'id' | 'state'> {
    return this.entryOf(message.accountId, message.batchId ?? '');
  }

  complete({ message, actor, derived }: Arrival, messageId: string): void {
    const entry = this.entryOf(message.accountId, message.batchId ?? '');
    const data = { batch_id: entry.batchId, message_id: messageId, derived: derived && (true as const) };
    this.record(entry, { type: 'BatchCompleted', data }, actor);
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
      entry = {
        id,
        accountId,
        batchId,
        state: null,
        changed: false,
        jobs: new Map(),
        urlIsUnusable: false,
        arrivals: [],
      };
      this.entries.set(key, entry);
    }
    return entry;
  }

  /** Notes how the jobs that have been reported before were counted. Only an open batch with a failure needs history. */
  private async recallJobs(reports: readonly Report[]): Promise<void> {
    const entryOf = (report: Report): Entry => this.entryOf(report.account_id, report.batch_id);
    for (const report of reports) entryOf(report).jobs.set(report.job_id, 'completed');
    const doubtful = reports.filter((report) => {
      const { state } = entryOf(report);
      return state?.messageId === null && state.failedItems > 0;
    });
    for (const { report, said } of await readReports(this.tx, doubtful)) {
      const { jobs } = entryOf(report);
      if (said !== 'unstated' && jobs.get(report.job_id) !== 'unknown') jobs.set(report.job_id, said);
    }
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
  private async findUrls(
    ids: string[],
    added: ReadonlyMap<Arrival, Draft>,
    ownUrls: OwnUrls,
  ): Promise<Map<string, SealedUrl | null>> {
    if (ids.length === 0) return new Map();
    const stored = await readOwnUrls(this.tx, ids);
    return new Map([
      ...[...stored].map(([id, sealed]) => [id, ownUrls.reuse(sealed)] as const),
      ...[...added].map(([arrival, { id }]) => [id, arrival.ownUrl] as const),
    ]);
  }
}
