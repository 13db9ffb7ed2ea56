import { deleteDeliveries, DELIVERIES, holdBodies } from '#deliveries';
import { streamsNotEndedBy, type ChooseLeaving, type Horizon } from '#event-store';
import { arrayOf, firstUuidAt, fromUuid, NIL_UUID, toUuid, type Session } from '#platform';
import { batchStream } from '../domain/batch.js';
import { ALL_DELIVERY_IDS, FIRST_DELIVERY_IDS } from '../store/message-rows.js';
import { keepPayloads } from './archived-payloads.js';

/** Few enough that a retry, which waits for the same locks, hardly notices. */
const MESSAGES_A_STEP = 1000;
/** Keeps a step short however widely its messages fanned out. */
const DELIVERIES_A_STEP = 4000;

const isOpen = (ids: string): string =>
  `EXISTS (SELECT FROM ${DELIVERIES} AS d WHERE id = ANY(${ids}) AND open OFFSET 0)`;

interface OldMessage {
  id: string;
  account_id: string;
  batch_id: string | null;
  due: boolean;
  deliveries: number;
}

/** A first look, with no lock, so that messages which must stay are not locked again on every run. */
async function nextOldMessages(
  session: Session,
  after: string,
  { before }: Horizon,
): Promise<{ old: OldMessage[]; next: string | null }> {
  const rows = await session.query<OldMessage>(
    `SELECT encode(uuid_send(id), 'hex') AS id, account_id, batch_id, ${isOpen(FIRST_DELIVERY_IDS)} AS due,
       cardinality(${FIRST_DELIVERY_IDS}) AS deliveries
     FROM messages AS m WHERE m.id > $1 AND m.id < $2 ORDER BY m.id LIMIT ${MESSAGES_A_STEP}`,
    [after, firstUuidAt(before)],
  );
  let room = DELIVERIES_A_STEP;
  const old = rows.filter(({ deliveries }, i) => (room -= deliveries) >= 0 || i === 0);
  const isLast = rows.length < MESSAGES_A_STEP && old.length === rows.length;
  return { old, next: isLast ? null : (old.at(-1)?.id ?? null) };
}

/** A completed batch never opens again, so this needs no lock. */
async function outsideOpenBatches(session: Session, messages: readonly OldMessage[]): Promise<OldMessage[]> {
  const batchOf = ({ account_id, batch_id }: OldMessage): string =>
    batch_id === null ? '' : toUuid(batchStream(account_id, batch_id));
  const batches = [...new Set(messages.map(batchOf))].filter((id) => id !== '');
  if (batches.length === 0) return [...messages];
  const rows = await session.query<{ id: string }>(
    `SELECT encode(uuid_send(id), 'hex') AS id FROM batches WHERE id = ANY($1::uuid[]) AND (message_id IS NULL) IS TRUE`,
    [arrayOf('uuid', batches)],
  );
  const open = new Set(rows.map(({ id }) => id));
  return messages.filter((message) => !open.has(batchOf(message)));
}

interface FinishedMessage {
  id: string;
  deliveryIds: string[];
  streams: string[];
}

async function withNothingDue(session: Session, ids: readonly string[]): Promise<FinishedMessage[]> {
  const rows = await session.query<{ id: string; skipped: boolean; delivery_ids: string }>(
    `SELECT m.id, m.status = 'skipped' AS skipped, array_to_string(its.delivery_ids, ',') AS delivery_ids
     FROM messages AS m, LATERAL (SELECT ${ALL_DELIVERY_IDS} AS delivery_ids OFFSET 0) AS its
     WHERE m.id = ANY($1::uuid[]) AND NOT ${isOpen('its.delivery_ids')}`,
    [arrayOf('uuid', ids)],
  );
  return rows.map((row) => {
    const id = fromUuid('msg', row.id);
    const deliveryIds = row.delivery_ids === '' ? [] : row.delivery_ids.split(',').map((one) => fromUuid('dlv', one));
    return { id, deliveryIds, streams: row.skipped ? [id, ...deliveryIds] : deliveryIds };
  });
}

/** A message leaves with all its deliveries, once none is due, its batch is completed and no event of it is newer. */
export const leavingMessages: ChooseLeaving = async (tx, { horizon, after, locking }) => {
  const { old, next } = await nextOldMessages(tx, after ?? NIL_UUID, horizon);
  const candidates = await outsideOpenBatches(
    tx,
    old.filter(({ due }) => !due),
  );
  const ids = candidates.map(({ id }) => id);
  // Retry, resend, replay and erasure take this lock first, so what is read next stays true.
  const withBody = locking ? await holdBodies(tx, ids) : new Set<string>();
  const finished = await withNothingDue(tx, ids);
  const tooNew = await streamsNotEndedBy(
    tx,
    finished.flatMap(({ streams }) => streams),
    horizon.upTo,
  );
  const leaving = finished.filter(({ streams }) => !streams.some((stream) => tooNew.has(stream)));
  const messageIds = leaving.map(({ id }) => id);
  return {
    count: leaving.length,
    streams: leaving.flatMap(({ streams }) => streams),
    next,
    deleteRows() {
      tx.send(keepPayloads(messageIds.filter((id) => withBody.has(id))));
      deleteDeliveries(
        tx,
        messageIds,
        leaving.flatMap(({ deliveryIds }) => deliveryIds),
      );
      // Only a duplicate waits for these rows, and it holds no lock on an old body, so the lock order is not at stake.
      tx.send({ text: 'DELETE FROM messages WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', messageIds)] });
    },
  };
};

/** Those of these messages that have a row, by their ids in hex. `alsoIn` is SQL for other rows with an `id`. */
export async function findUnarchived(session: Session, ids: readonly string[], alsoIn?: string): Promise<Set<string>> {
  const rows = await session.query<{ id: string }>(
    `SELECT encode(uuid_send(id), 'hex') AS id
     FROM (SELECT id FROM messages ${alsoIn ? `UNION ALL ${alsoIn}` : ''}) AS found WHERE id = ANY($1::uuid[])`,
    [arrayOf('uuid', ids)],
  );
  return new Set(rows.map(({ id }) => id));
}
