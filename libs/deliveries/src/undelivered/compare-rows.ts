import { within, type Comparison, type IdRange } from '#event-store';
import { arrayOf, bulk, fromUuid, replacing, type Session, type Transaction } from '#platform';
import { DELIVERIES } from '../store/delivery-rows.js';
import {
  keyOf,
  missedRows,
  saveRows,
  UNDELIVERED_COLUMNS,
  type FirstEvent,
  type UndeliveredRow,
} from './undelivered-rows.js';

export const UNDELIVERED_TABLES = { undelivered: 'message_id' };

const hex = (column: string): string => `encode(uuid_send(${column}), 'hex') AS ${column}`;

export function readUndeliveredRows(session: Session, messageIds: readonly string[]): Promise<UndeliveredRow[]> {
  return session.query(
    `SELECT ${hex('message_id')}, ${hex('endpoint_id')}, ${hex('delivery_id')}, account_id, origin, state
     FROM undelivered AS u WHERE u.message_id = ANY($1::uuid[])`,
    [arrayOf('uuid', messageIds)],
  );
}

/** Of a range of ids: the messages that have a row, and the deliveries that may need one. */
export async function findConcerned(
  session: Session,
  { after, last }: IdRange,
): Promise<{ rows: Pick<UndeliveredRow, 'message_id' | 'endpoint_id'>[]; deliveryIds: string[] }> {
  const [rows, deliveries] = await Promise.all([
    session.query<UndeliveredRow>(
      `SELECT ${hex('message_id')}, ${hex('endpoint_id')} FROM undelivered AS u WHERE ${within('u.message_id')}`,
      [after, last],
    ),
    session.query<{ id: string }>(
      `SELECT id FROM ${DELIVERIES} AS d
       WHERE ${within('id')} AND (status NOT IN ('pending', 'succeeded') OR added_to IS NOT NULL) IS TRUE`,
      [after, last],
    ),
  ]);
  return { rows, deliveryIds: deliveries.map(({ id }) => fromUuid('dlv', id)) };
}

export const replaceUndeliveredRows = bulk(
  'replace-undelivered',
  UNDELIVERED_COLUMNS,
  ({ rows, names }) => `
    INSERT INTO undelivered (${names}) SELECT * FROM ${rows}
    ON CONFLICT (message_id, endpoint_id) DO UPDATE SET ${replacing(Object.keys(UNDELIVERED_COLUMNS).slice(2))}`,
);

/** A message that an endpoint missed has a row until it is erased. What the row says is compared later, by the rule. */
export async function compareMissed(
  tx: Transaction,
  firsts: readonly FirstEvent[],
  comparison: Comparison,
): Promise<void> {
  const expected = firsts.flatMap(missedRows);
  if (expected.length === 0) return;
  const ids = expected.map(({ message_id }) => message_id);
  const stored = new Set((await readUndeliveredRows(tx, ids)).map(keyOf));
  const bodies = await tx.query<{ message_id: string }>(
    `SELECT ${hex('message_id')} FROM bodies AS b WHERE b.message_id = ANY($1::uuid[])`,
    [arrayOf('uuid', ids)],
  );
  const kept = new Set(bodies.map(({ message_id }) => message_id));
  const missing = expected.filter((row) => kept.has(row.message_id) && !stored.has(keyOf(row)));
  comparison.drift.push(...missing.map((row) => `The undelivered row of msg_${row.message_id} is missing.`));
  comparison.repairs.push(() => saveRows(tx, missing));
}
