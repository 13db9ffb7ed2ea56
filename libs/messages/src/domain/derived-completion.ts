import type { FieldError } from '#platform/pure';
import { missingItems, type Batch, type Tally } from './batch.js';
import { outgoingBody, toSeconds, type Message } from './message.js';

const DERIVED_FIELDS = ['batch_id', 'status', 'total_items', 'completed_items', 'failed_items', 'missing_items'];

/** The `batch.completed` that the service sends in the producer's place. */
export function derivedCompletion(
  { accountId, batchId }: Pick<Batch, 'accountId' | 'batchId'>,
  tally: Tally,
  now: Date,
): Message {
  const [event, timestamp] = ['batch.completed', toSeconds(now)] as const;
  const missing = missingItems(tally) ?? 0;
  const body = outgoingBody(event, timestamp, {
    batch_id: batchId,
    status: missing > 0 ? 'incomplete' : 'completed',
    total_items: tally.completedItems + tally.failedItems + missing,
    completed_items: tally.completedItems,
    failed_items: tally.failedItems,
    ...(missing > 0 && { missing_items: missing }),
  });
  const unset = { key: null, jobId: null, webhookUrl: null, itemEvents: null, batchSize: null };
  return { event, accountId, batchId, timestamp, body, failed: false, ...unset };
}

/** Whether the customer would miss something if this `batch.completed` were dropped in favour of a derived one. */
export function saysMoreThanDerived({ body }: Pick<Message, 'body'>): boolean {
  const { data } = JSON.parse(body) as { data: object };
  return Object.keys(data).some((name) => !DERIVED_FIELDS.includes(name));
}

export const COMPLETED_ALREADY: FieldError = {
  field: 'data',
  message:
    'has fields that the customer will not get, because the service has already completed this batch from its items; ' +
    'to publish batch.completed yourself, leave batch_size off the items',
};
