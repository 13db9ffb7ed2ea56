import { streamsNotEndedBy, type ChooseLeaving } from '#event-store';
import { findUnarchived } from '#messages';
import { arrayOf, firstUuidAt, fromUuid, NIL_UUID } from '#platform';
import { REJECTED_IDS } from '#rejected';

/** Each names up to 500 messages. */
const ERASURES_A_STEP = 20;

/** An erasure accounts for payloads that are missing, so it leaves only after the last of its messages. */
export const leavingErasures: ChooseLeaving = async (tx, { horizon, after }) => {
  const rows = await tx.query<{ id: string; message_ids: string[] }>(
    `SELECT id, string_to_array(replace(array_to_string(message_ids, ','), '-', ''), ',') AS message_ids
     FROM erasures WHERE id > $1 AND id < $2 ORDER BY id LIMIT ${ERASURES_A_STEP}`,
    [after ?? NIL_UUID, firstUuidAt(horizon.before)],
  );
  const here = await findUnarchived(
    tx,
    rows.flatMap(({ message_ids }) => message_ids),
    REJECTED_IDS,
  );
  const unneeded = rows.flatMap(({ id, message_ids }) =>
    message_ids.some((one) => here.has(one)) ? [] : fromUuid('era', id),
  );
  const tooNew = await streamsNotEndedBy(tx, unneeded, horizon.upTo);
  const streams = unneeded.filter((id) => !tooNew.has(id));
  return {
    count: streams.length,
    streams,
    next: rows[ERASURES_A_STEP - 1]?.id ?? null,
    deleteRows: () =>
      tx.send({ text: 'DELETE FROM erasures WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', streams)] }),
  };
};
