import { DELIVERIES } from '#deliveries';
import { arrayOf, fromUuid, type Session } from '#platform';
import { ALL_DELIVERY_IDS } from './message-rows.js';

const FIND_REPEATED = `
  SELECT unnest(same.ids) AS id FROM messages AS m, LATERAL (
    SELECT array_agg(id) AS ids FROM ${DELIVERIES} AS d WHERE id = ANY(${ALL_DELIVERY_IDS})
    GROUP BY endpoint_id HAVING count(*) > 1
  ) AS same
  WHERE m.id = ANY($1::uuid[])`;

/** The ids of the deliveries of these messages that share their endpoint with another of the same message. */
export async function findRepeated(session: Session, messageIds: readonly string[]): Promise<string[]> {
  const rows = await session.query<{ id: string }>(FIND_REPEATED, [arrayOf('uuid', messageIds)]);
  return rows.map(({ id }) => fromUuid('dlv', id));
}
