import { DELIVERIES } from '#deliveries';
import { arrayOf, fromUuid, type Session } from '#platform';
import { FIRST_DELIVERY_IDS } from './message-rows.js';

/** What sending a message again needs to know of it. */
export interface StoredMessage {
  id: string;
  accountId: string;
  event: string;
  jobId: string | null;
  batchId: string | null;
  itemEvents: boolean | null;
  ownUrl: boolean;
  test: boolean;
  /** All its deliveries, oldest first. */
  deliveryIds: string[];
}

const SELECT_MESSAGES = `
  SELECT id, account_id AS "accountId", event, job_id AS "jobId", batch_id AS "batchId", item_events AS "itemEvents",
    own_url AS "ownUrl", test, array_to_string(${FIRST_DELIVERY_IDS}, ',') AS first
  FROM messages AS m WHERE id = ANY($1::uuid[]) ORDER BY id`;

const SELECT_ADDED = `SELECT id, added_to FROM ${DELIVERIES} AS d WHERE added_to = ANY($1::uuid[]) ORDER BY id`;

/** Those of these messages that are not archived, oldest first. */
export async function readStoredMessages(session: Session, ids: readonly string[]): Promise<StoredMessage[]> {
  const values = [arrayOf('uuid', ids)];
  const [rows, added] = await Promise.all([
    session.query<Omit<StoredMessage, 'deliveryIds'> & { first: string }>({
      name: 'read-stored-messages',
      text: SELECT_MESSAGES,
      values,
    }),
    session.query<{ id: string; added_to: string }>({ name: 'read-added-deliveries', text: SELECT_ADDED, values }),
  ]);
  const later = new Map(rows.map(({ id }): [string, string[]] => [id, []]));
  for (const { id, added_to } of added) later.get(added_to)?.push(id);
  return rows.map(({ first, ...row }) => ({
    ...row,
    id: fromUuid('msg', row.id),
    deliveryIds: [...(first === '' ? [] : first.split(',')), ...(later.get(row.id) ?? [])].map((id) =>
      fromUuid('dlv', id),
    ),
  }));
}
