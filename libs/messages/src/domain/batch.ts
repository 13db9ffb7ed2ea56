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
  /** The first item that named a URL, which the derived `batch.completed` goes to. */
  urlMessageId: string | null;
  /** Its `batch.completed`, once there is one. */
  messageId: string | null;
  createdAt: Date;
  updatedAt: Date;
}

/** What one command's items added. */
export interface BatchItemsCounted {
  /** The producer's id of the batch. */
  batch_id: string;
  /** How many completed items this adds. A job is counted once, by its first outcome. */
  completed: number;
  /** How many failed items this adds. */
  failed: number;
  /** The batch's size, when an item is the first to give it. */
  size?: number;
  /** The first item with a URL of its own, which a derived `batch.completed` goes to. */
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
      };
    };

export type BatchEvent = BatchFact & {
  stream: string;
  version: number;
  accountId: string;
  occurredAt: Date;
  actor: string;
};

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
    createdAt: event.occurredAt,
    ...state,
    version: event.version,
    updatedAt: event.occurredAt,
  };
  if (event.type === 'BatchCompleted') return { ...batch, messageId: event.data.message_id };
  return {
    ...batch,
    size: batch.size ?? event.data.size ?? null,
    completedItems: batch.completedItems + event.data.completed,
    failedItems: batch.failedItems + event.data.failed,
    urlMessageId: batch.urlMessageId ?? event.data.url_message_id ?? null,
  };
}

export interface BatchItem {
  messageId: string;
  jobId: string;
  failed: boolean;
  batchSize: number | null;
  hasOwnUrl: boolean;
}

export interface Count<Item> {
  /** Null when the items change nothing. */
  counted: BatchItemsCounted | null;
  /** The item that filled the batch, and the tally at that moment. */
  filled: { by: Item; completed: number; failed: number; urlMessageId: string | null } | null;
}

/** Counts items in order. The first size, the first URL and each job's first outcome stand. */
export function countItems<Item extends BatchItem>(
  batchId: string,
  state: Batch | null,
  items: readonly Item[],
  jobsCounted: ReadonlySet<string>,
): Count<Item> {
  const jobs = new Set(jobsCounted);
  const added: BatchItemsCounted = { batch_id: batchId, completed: 0, failed: 0 };
  let filled: Count<Item>['filled'] = null;
  for (const item of items) {
    if (!state?.size && item.batchSize !== null) added.size ??= item.batchSize;
    if (!state?.urlMessageId && item.hasOwnUrl) added.url_message_id ??= item.messageId;
    if (!jobs.has(item.jobId)) added[item.failed ? 'failed' : 'completed']++;
    jobs.add(item.jobId);
    const completed = (state?.completedItems ?? 0) + added.completed;
    const failed = (state?.failedItems ?? 0) + added.failed;
    if (!state?.messageId && completed + failed >= (state?.size ?? added.size ?? Infinity)) {
      filled ??= { by: item, completed, failed, urlMessageId: state?.urlMessageId ?? added.url_message_id ?? null };
    }
  }
  const changed = added.completed + added.failed > 0 || added.size !== undefined || added.url_message_id !== undefined;
  return { counted: changed ? added : null, filled };
}
