import type { Envelope } from '#event-store';
import { arrayOf, bulk, fromUuid, NIL_UUID, toUuid, type Session, type Statement, type Transaction } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import type { MessageFacts } from '../domain/events.js';
import { isSuccessfulRetry, standingByItself } from '../domain/standing.js';
import type { DeliveryChange } from '../stats/stats-changes.js';
import { NO_ENDPOINT } from '../store/delivery-rows.js';

/*
 * `undelivered` is an index of `standingOf`, so that what is owed can be counted and found without reading history.
 * It has a row for a message and a destination once anything but a first attempt that succeeds has happened there,
 * and until the message is erased or archived. The row follows the newest delivery, and stays when nothing is owed any
 * more, so that an earlier delivery that fails later cannot bring the debt back.
 */

/** `arrived`: a retry has succeeded since the newest delivery began. `clear`: nothing is owed for another reason. */
export type UndeliveredState = 'waiting' | 'failed' | 'missed' | 'dismissed' | 'arrived' | 'clear';

/** Worded as in the index `undelivered_by_destination`. */
export const IS_UNDELIVERED = `state IN ('waiting', 'failed', 'missed')`;

export interface UndeliveredRow {
  message_id: string;
  endpoint_id: string;
  /** The newest delivery. The nil id, which sorts before any, if the message was missed and has none. */
  delivery_id: string;
  account_id: string;
  /** Empty for an endpoint, whose origin can change. */
  origin: string;
  state: UndeliveredState;
}

export const UNDELIVERED_COLUMNS = {
  message_id: 'uuid',
  endpoint_id: 'uuid',
  delivery_id: 'uuid',
  account_id: 'text',
  origin: 'text',
  state: 'text',
} as const;

export const NO_DELIVERY = NIL_UUID.replaceAll('-', '');

const upsertRows = bulk(
  'upsert-undelivered',
  UNDELIVERED_COLUMNS,
  ({ rows, names }) => `
    INSERT INTO undelivered AS u (${names}) SELECT * FROM ${rows} ORDER BY message_id, endpoint_id
    ON CONFLICT (message_id, endpoint_id) DO UPDATE
    SET state = excluded.state, delivery_id = greatest(u.delivery_id, excluded.delivery_id)
    WHERE excluded.delivery_id > u.delivery_id OR excluded.state = 'arrived'
      OR (excluded.delivery_id = u.delivery_id AND u.state <> 'arrived')`,
);

export function keyOf({ message_id, endpoint_id }: Pick<UndeliveredRow, 'message_id' | 'endpoint_id'>): string {
  return `${message_id} ${endpoint_id}`;
}

/** One statement may change a row only once, so a second change of the same row goes in the next. */
export function saveRows(tx: Transaction, rows: readonly UndeliveredRow[]): void {
  if (rows.length === 0) return;
  const firsts = new Map(rows.toReversed().map((row) => [keyOf(row), row]));
  tx.send(upsertRows([...firsts.values()]));
  saveRows(
    tx,
    rows.filter((row) => firsts.get(keyOf(row)) !== row),
  );
}

function stateOf(delivery: Delivery): UndeliveredState {
  const standing = standingByItself(delivery);
  return standing === 'owed' ? 'failed' : standing === 'waiting' ? 'waiting' : 'clear';
}

/** What a change of a delivery writes. A message that arrives at its first attempt writes nothing. */
function rowsOfChange({ before, after, events }: DeliveryChange): UndeliveredRow[] {
  const state = events?.some(isSuccessfulRetry) ? 'arrived' : stateOf(after);
  const isAdded = !before && after.source !== 'routed';
  if (after.source === 'test' || (!isAdded && state === (before ? stateOf(before) : 'clear'))) return [];
  const row: UndeliveredRow = {
    message_id: toUuid(after.messageId),
    endpoint_id: toUuid(after.endpointId ?? NO_ENDPOINT),
    delivery_id: toUuid(after.id),
    account_id: after.accountId,
    origin: after.endpointId ? '' : after.origin,
    state,
  };
  // A message that is sent to an endpoint by hand is no longer owed to its own URL, if it has one.
  return isAdded && after.source === 'resend' ? [row, { ...row, endpoint_id: NO_ENDPOINT, state: 'clear' }] : [row];
}

export function projectUndelivered(tx: Transaction, changes: readonly DeliveryChange[]): void {
  saveRows(tx, changes.flatMap(rowsOfChange));
}

/** A message's first event, whether it was skipped or not. Its stream has the message's digits. */
export type FirstEvent = Envelope & { data: { message?: Pick<MessageFacts, 'missed_by'> } };

export function missedRows({ stream, accountId, data }: FirstEvent): UndeliveredRow[] {
  return (data.message?.missed_by ?? []).map((endpointId) => ({
    message_id: toUuid(stream),
    endpoint_id: toUuid(endpointId),
    delivery_id: NO_DELIVERY,
    account_id: accountId,
    origin: '',
    state: 'missed',
  }));
}

/** Notes which disabled endpoints these new messages are owed to. */
export function saveMissed(tx: Transaction, firstEvents: readonly FirstEvent[]): void {
  saveRows(tx, firstEvents.flatMap(missedRows));
}

export function deleteUndelivered(messageIds: readonly string[]): Statement {
  return { text: 'DELETE FROM undelivered WHERE message_id = ANY($1::uuid[])', values: [arrayOf('uuid', messageIds)] };
}

/** For messages whose bodies the caller has locked. */
export function markDismissed(tx: Transaction, endpointId: string | null, messageIds: readonly string[]): void {
  tx.send({
    text: `UPDATE undelivered SET state = 'dismissed' WHERE message_id = ANY($1::uuid[]) AND endpoint_id = $2`,
    values: [arrayOf('uuid', messageIds), toUuid(endpointId ?? NO_ENDPOINT)],
  });
}

export interface Mark {
  messageId: string;
  endpointId: string | null;
  dismissed: boolean;
  missed: boolean;
}

/** What the deliveries of these messages cannot tell: where each was missed, and where it was dismissed. */
export async function readMarks(session: Session, messageIds: readonly string[]): Promise<Mark[]> {
  const rows = await session.query<{ message_id: string; endpoint_id: string; dismissed: boolean; missed: boolean }>({
    name: 'read-undelivered-marks',
    text: `SELECT message_id, endpoint_id, state = 'dismissed' AS dismissed, delivery_id = '${NIL_UUID}' AS missed
           FROM undelivered WHERE message_id = ANY($1::uuid[]) AND (state IN ('missed', 'dismissed')) IS TRUE`,
    values: [arrayOf('uuid', messageIds)],
  });
  return rows.map(({ message_id, endpoint_id, ...mark }) => ({
    ...mark,
    messageId: fromUuid('msg', message_id),
    endpointId: endpoint_id === NIL_UUID ? null : fromUuid('ep', endpoint_id),
  }));
}
