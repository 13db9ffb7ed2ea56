import { arrayOf, bulk, replacing, toUuid, uuidOf, type RowOf, type Statement } from '#platform';
import { nextDue, type Delivery } from '../domain/delivery.js';

const COLUMNS = {
  delivery_id: 'uuid',
  message_id: 'uuid',
  lane: 'uuid',
  due_at: 'timestamptz',
  attempt_number: 'int',
  manual: 'bool',
  to_endpoint: 'bool',
  state: 'text',
  account_id: 'text',
  event: 'text',
  origin: 'text',
  url_sha256: 'bytea',
} as const;

export type QueueRow = RowOf<typeof COLUMNS> & { lane: string; account_id: string; state: 'ready' | 'waiting' };

/**
 * A lane is the deliveries that take turns among themselves: those of one endpoint, wherever it points
 * today, or those of one account to one origin that messages named.
 */
function laneOf({ endpointId, accountId, origin }: Delivery): string {
  return endpointId ? toUuid(endpointId) : uuidOf(accountId, origin);
}

/** Null when nothing is due. A row that is not yet due stays out of the lanes until the sweep promotes it. */
export function queueRow(delivery: Delivery, now: Date): QueueRow | null {
  const due = nextDue(delivery);
  return (
    due && {
      delivery_id: toUuid(delivery.id),
      message_id: toUuid(delivery.messageId),
      lane: laneOf(delivery),
      due_at: due.at,
      attempt_number: delivery.attemptCount + 1,
      manual: due.trigger === 'manual',
      to_endpoint: delivery.endpointId !== null,
      state: due.at <= now ? 'ready' : 'waiting',
      account_id: delivery.accountId,
      event: delivery.event,
      origin: delivery.origin,
      url_sha256: Buffer.from(delivery.urlSha256, 'hex'),
    }
  );
}

export const insertQueueRows = bulk(
  'insert-queue-rows',
  COLUMNS,
  ({ rows, names }) => `INSERT INTO queue (${names}) SELECT * FROM ${rows}`,
);

/** Leaves a leased row alone: the end of its attempt writes it anew. */
export const upsertQueueRows = bulk(
  'upsert-queue-rows',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO queue (${names}) SELECT * FROM ${rows}
    ON CONFLICT (delivery_id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}, waiting_reason = NULL
    WHERE queue.state <> 'leased'`,
);

/** Leaves a leased row alone, so that the attempt in flight is still recorded. */
export function deleteQueueRows(deliveryIds: readonly string[]): Statement {
  return {
    name: 'delete-queue-rows',
    text: `DELETE FROM queue WHERE delivery_id = ANY($1::uuid[]) AND state <> 'leased'`,
    values: [arrayOf('uuid', deliveryIds)],
  };
}

/** Work became ready in these lanes, each given with its account. */
export class LanesReady {
  constructor(readonly lanes: ReadonlyMap<string, string>) {}
}
