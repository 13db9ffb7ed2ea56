import { arrayOf, bulk, NIL_UUID, toUuid, uuidOf, type Statement } from '#platform';
import { nextDue, type Delivery } from '../domain/delivery.js';
import type { OpenState } from '../queue/open-state.js';

/** The `endpoint_id` of a delivery to a message's own URL. NULL could not be looked up like any other value. */
export const NO_ENDPOINT = NIL_UUID.replaceAll('-', '');

const FINISHED_COLUMNS = {
  id: 'uuid',
  endpoint_id: 'uuid',
  added_to: 'uuid',
  last_duration_ms: 'int',
  account_id: 'text',
  status: 'text',
  event: 'text',
  batch_id: 'text',
  uncounted: 'bool',
} as const;

const OPEN_COLUMNS = {
  ...FINISHED_COLUMNS,
  message_id: 'uuid',
  lane: 'uuid',
  lease_token: 'uuid',
  due_at: 'timestamptz',
  manual: 'bool',
  state: 'text',
  origin: 'text',
  waiting_reason: 'text',
  test_send: 'bool',
} as const;

/** What lists and statistics need of a delivery. Both tables have these columns. */
export interface FinishedRow {
  id: string;
  endpoint_id: string;
  added_to: string | null;
  last_duration_ms: number | null;
  account_id: string;
  status: string;
  event: string;
  batch_id: string | null;
  uncounted: true | null;
}

export interface OpenRow extends FinishedRow {
  message_id: string;
  lane: string;
  lease_token: string | null;
  due_at: Date | null;
  manual: boolean;
  state: OpenState;
  origin: string;
  waiting_reason: string | null;
  /** What is due is the first attempt of a test send, which goes even during a pause. */
  test_send: true | null;
}

export const DELIVERY_TABLES = ['open_deliveries', 'finished_deliveries'] as const;
export type DeliveryTable = (typeof DELIVERY_TABLES)[number];

/**
 * Every delivery, as a FROM item that needs an alias. It has the columns of `FinishedRow`; `open`, true while an
 * attempt is due or in flight; and `due`, true while one is due.
 */
export const DELIVERIES = `(
  SELECT ${Object.keys(FINISHED_COLUMNS).join(', ')}, true AS open, due_at IS NOT NULL AS due FROM open_deliveries
  UNION ALL SELECT ${Object.keys(FINISHED_COLUMNS).join(', ')}, false, false FROM finished_deliveries
)`;

/**
 * A lane is the deliveries that take turns among themselves: those of one endpoint, wherever it points
 * today, or those of one account to one origin that messages named.
 */
export function laneOf({ endpointId, accountId, origin }: Delivery): string {
  return endpointId ? toUuid(endpointId) : uuidOf(accountId, origin);
}

export function finishedRow(delivery: Delivery): FinishedRow {
  const { source } = delivery;
  return {
    id: toUuid(delivery.id),
    endpoint_id: toUuid(delivery.endpointId ?? NO_ENDPOINT),
    added_to: source === 'replay' || source === 'resend' ? toUuid(delivery.messageId) : null,
    last_duration_ms: delivery.lastDurationMs,
    account_id: delivery.accountId,
    status: delivery.status,
    event: delivery.event,
    batch_id: delivery.batchId,
    uncounted: delivery.uncounted || null,
  };
}

/** Null when nothing is due. A row that is not yet due stays out of the lanes until the sweep promotes it. */
export function openRow(delivery: Delivery, now: Date): OpenRow | null {
  const due = nextDue(delivery);
  if (!due) return null;
  return Object.assign(finishedRow(delivery), {
    message_id: toUuid(delivery.messageId),
    lane: laneOf(delivery),
    lease_token: null,
    due_at: due.at,
    manual: due.trigger === 'manual',
    state: due.at <= now ? ('ready' as const) : ('waiting' as const),
    origin: delivery.origin,
    waiting_reason: null,
    test_send: (delivery.source === 'test' && due.trigger === 'automatic') || null,
  });
}

export const insertOpenRows = bulk(
  'insert-open-deliveries',
  OPEN_COLUMNS,
  ({ rows, names }) => `INSERT INTO open_deliveries (${names}) SELECT * FROM ${rows}`,
);

/** In order of id, because an index that is added to in order keeps its pages full. */
export const insertFinishedRows = bulk(
  'insert-finished-deliveries',
  FINISHED_COLUMNS,
  ({ rows, names }) => `INSERT INTO finished_deliveries (${names}) SELECT * FROM ${rows} ORDER BY id`,
);

const updateLeased = bulk(
  'update-leased-deliveries',
  { id: 'uuid', status: 'text', due_at: 'timestamptz' },
  // "= ANY" makes each row a look-up by key: a plain join would be the planner's to choose.
  ({ rows }) => `
    UPDATE open_deliveries AS d SET status = r.status, due_at = r.due_at, state = 'leased'
    FROM ${rows} WHERE d.id = ANY(ARRAY[r.id])`,
);

/** For a cancel or manual retry during an attempt. The lease stays, so that the attempt is still recorded. */
export function updateLeasedRows(deliveries: readonly Delivery[]): Statement {
  return updateLeased(deliveries.map((one) => ({ id: one.id, status: one.status, due_at: nextDue(one)?.at ?? null })));
}

export function deleteRows(table: DeliveryTable, ids: readonly string[]): Statement {
  return {
    name: `delete-from-${table}`,
    text: `DELETE FROM ${table} WHERE id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids)],
  };
}
