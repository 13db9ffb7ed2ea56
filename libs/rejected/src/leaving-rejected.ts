import { streamsNotEndedBy, type ChooseLeaving } from '#event-store';
import { arrayOf, firstUuidAt, fromUuid, NIL_UUID } from '#platform';

const RECORDS_A_STEP = 500;

/** SQL for the records that have not left. */
export const REJECTED_IDS = 'SELECT id FROM rejected_messages';

/** A rejected record leaves once it is redriven or dismissed, and its bytes are erased. None of that can be undone, so it needs no lock. */
export const leavingRejected: ChooseLeaving = async (tx, { horizon, after }) => {
  const rows = await tx.query<{ id: string; done: boolean }>(
    `SELECT id, status <> 'open' AND raw IS NULL AS done FROM rejected_messages
     WHERE id > $1 AND id < $2 ORDER BY id LIMIT ${RECORDS_A_STEP}`,
    [after ?? NIL_UUID, firstUuidAt(horizon.before)],
  );
  const closed = rows.filter(({ done }) => done).map(({ id }) => fromUuid('rej', id));
  const tooNew = await streamsNotEndedBy(tx, closed, horizon.upTo);
  const streams = closed.filter((id) => !tooNew.has(id));
  return {
    count: streams.length,
    streams,
    next: rows[RECORDS_A_STEP - 1]?.id ?? null,
    deleteRows: () =>
      tx.send({ text: 'DELETE FROM rejected_messages WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', streams)] }),
  };
};
