import type { Envelope } from '#event-store/pure';
import { uuidOf } from '#platform/pure';

/** A batch as its events leave it. */
export interface Batch {
  /** Its stream. */
  id: string;
  version: number;
  accountId: string;
  batchId: string;
  size: number | null;
  completedItems: number;
  failedItems: number;
  /** The item whose URL the derived `batch.completed` goes to. */
  urlMessageId: string | null;
  /** Its `batch.completed`, once there is one. */
  messageId: string | null;
  /** The service made that message, and not the producer. */
  derived: boolean;
  createdAt: Date;
  updatedAt: Date;
}

/** What one command's items added. */
export interface BatchItemsCounted {
  /** The producer's id of the batch. */
  batch_id: string;
  /** The change in completed items. A job counts once, so a later report of another outcome moves it. */
  completed: number;
  /** The change in failed items. */
  failed: number;
  /** The batch's size, when an item is the first to give it. */
  size?: number;
  /** The item whose URL a derived `batch.completed` goes to: the first with one, and then the first with a usable one. */
  url_message_id?: string;
}

export type BatchFact =
  | {
      /** Items of the batch arrived. Those that were recorded together share one event. */
      type: 'BatchItemsCounted';
      data: BatchItemsCounted;
    }
  | {
      /** The batch has its `batch.completed`, published by the producer or derived from the items. */
      type: 'BatchCompleted';
      data: {
        /** The producer's id of the batch. */
        batch_id: string;
        /** The `batch.completed` message. */
        message_id: string;
        /** The service made it, from the items. */
        derived?: true;
      };
    };

export type BatchEvent = BatchFact & Envelope;

export function batchStream(accountId: string, batchId: string): string {
  return `bat_${uuidOf(accountId, batchId)}`;
}

export function evolveBatch(state: Batch | null, event: BatchEvent): Batch {
  const batch: Batch = {
    id: event.stream,
    accountId: event.accountId,
    batchId: event.data.batch_id,
    size: null,
    completedItems: 0,
    failedItems: 0,
    urlMessageId: null,
    messageId: null,
    derived: false,
    createdAt: event.occurredAt,
    ...state,
    version: event.version,
    updatedAt: event.occurredAt,
  };
  if (event.type === 'BatchCompleted') {
    return { ...batch, messageId: event.data.message_id, derived: event.data.derived ?? false };
  }
  return {
    ...batch,
    size: batch.size ?? event.data.size ?? null,
    completedItems: batch.completedItems + event.data.completed,
    failedItems: batch.failedItems + event.data.failed,
    urlMessageId: event.data.url_message_id ?? batch.urlMessageId,
  };
}

export type Tally = Pick<Batch, 'size' | 'completedItems' | 'failedItems'>;

/** Null for a batch whose size nobody has given. */
export function missingItems({ size, completedItems, failedItems }: Tally): number | null {
  return size === null ? null : Math.max(size - completedItems - failedItems, 0);
}

export interface BatchItem {
  messageId: string;
  jobId: string;
  /** Null if it does not say, which leaves an earlier report of the job standing. */
  failed: boolean | null;
  batchSize: number | null;
  ownUrl: 'usable' | 'unusable' | null;
}

/** How a job has been counted. `unknown` if history does not say, and then no report can move it. */
export type CountedAs = 'completed' | 'failed' | 'unknown';

/** What counting needs of a batch's earlier items, beyond its state. */
export interface EarlierItems {
  jobs: ReadonlyMap<string, CountedAs>;
  /** Whether the URL of `urlMessageId` is unusable. */
  urlIsUnusable: boolean;
}

export interface Count<Item> {
  /** Null when the items change nothing. */
  counted: BatchItemsCounted | null;
  /** The item that filled the batch, and the tally at that moment. */
  filled: (Tally & { by: Item; urlMessageId: string | null }) | null;
}

/**
 * Counts items in order. The first size and the first usable URL stand, and each job's latest report while the batch
 * is open. A full batch stays open for as long as its URL is unusable.
 */
export function countItems<Item extends BatchItem>(
  batchId: string,
  state: Batch | null,
  items: readonly Item[],
  earlier: EarlierItems,
): Count<Item> {
  const jobs = new Map(earlier.jobs);
  const added: BatchItemsCounted = { batch_id: batchId, completed: 0, failed: 0 };
  let { urlIsUnusable } = earlier;
  let urlMessageId = state?.urlMessageId ?? null;
  let isOpen = !state?.messageId;
  let filled: Count<Item>['filled'] = null;
  for (const item of items) {
    if (!state?.size && item.batchSize !== null) added.size ??= item.batchSize;
    if (urlMessageId === null ? item.ownUrl !== null : urlIsUnusable && item.ownUrl === 'usable') {
      added.url_message_id = urlMessageId = item.messageId;
      urlIsUnusable = item.ownUrl === 'unusable';
    }
    const [before, now] = [jobs.get(item.jobId), item.failed ? 'failed' : 'completed'] as const;
    if (before === undefined || (isOpen && item.failed !== null && before !== 'unknown')) {
      if (before) added[before]--;
      added[now]++;
      jobs.set(item.jobId, now);
    }
    const tally = {
      size: state?.size ?? added.size ?? null,
      completedItems: (state?.completedItems ?? 0) + added.completed,
      failedItems: (state?.failedItems ?? 0) + added.failed,
    };
    if (isOpen && missingItems(tally) === 0) {
      filled = { ...tally, by: item, urlMessageId };
      isOpen = urlIsUnusable;
    }
  }
  const changed = added.completed !== 0 || added.failed !== 0 || 'size' in added || 'url_message_id' in added;
  return { counted: changed ? added : null, filled };
}
