import type { RoutingEndpoint } from '#accounts';
import { DELIVERIES } from '#deliveries';
import { arrayOf, fromUuid, toUuid, type Session } from '#platform';
import { wants } from '../domain/route.js';
import { ALL_DELIVERY_IDS } from './message-rows.js';

export interface UnreceivedMessage {
  id: string;
  event: string;
  job_id: string | null;
  batch_id: string | null;
  /** Its deliveries to the endpoint. None of them has succeeded. */
  delivery_ids: string[];
  /** An attempt of one of them is due. */
  due: boolean;
}

const FIND_UNRECEIVED = `
  SELECT id, event, job_id, batch_id, item_events, coalesce(sent.ids, '{}') AS delivery_ids, sent.due IS TRUE AS due
  FROM messages AS m, LATERAL (
    SELECT array_agg(id::text) AS ids, bool_or(due) AS due, bool_or(status = 'succeeded') AS received
    FROM ${DELIVERIES} AS d WHERE id = ANY(${ALL_DELIVERY_IDS}) AND (endpoint_id = $2) IS TRUE
  ) AS sent
  WHERE id = ANY($1::uuid[]) AND NOT own_url AND NOT test AND received IS NOT TRUE
  ORDER BY id`;

/** Those of these messages that the endpoint would get today and has not received, oldest first. */
export async function findUnreceived(
  session: Session,
  endpoint: RoutingEndpoint,
  messageIds: readonly string[],
): Promise<UnreceivedMessage[]> {
  const rows = await session.query<UnreceivedMessage & { item_events: boolean | null }>(FIND_UNRECEIVED, [
    arrayOf('uuid', messageIds),
    toUuid(endpoint.id),
  ]);
  return rows
    .filter(({ event, item_events }) => wants(endpoint.eventTypes, { event, itemEvents: item_events }))
    .map((row) => ({
      ...row,
      id: fromUuid('msg', row.id),
      delivery_ids: row.delivery_ids.map((id) => fromUuid('dlv', id)),
    }));
}
