import { idBounds, newestInRange, NO_ENDPOINT, type PageBounds } from '#deliveries';
import { TYPE_NAMES } from '#event-types';
import { fromUuid, type Session } from '#platform';

export interface MessageFilter extends PageBounds {
  accountId: string;
  status?: 'accepted' | 'skipped';
  /** By default, all. */
  events?: readonly string[];
}

/** The newest ids that match, by one short walk of `messages_listed` for each status and type. */
export async function matchMessages(session: Session, filter: MessageFilter, limit: number): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `SELECT m.id
     FROM unnest($2::text[]) AS s (status), unnest(coalesce($3::text[], ${TYPE_NAMES})) AS t (event),
       LATERAL (
         SELECT id FROM messages
         WHERE list_key(account_id, status, event, '${NO_ENDPOINT}') = list_key($1, s.status, t.event, '${NO_ENDPOINT}')
           AND (account_id = $1) IS TRUE AND ${newestInRange('$4', '$5', '$6')}
       ) AS m
     ORDER BY m.id DESC LIMIT $6`,
    [
      filter.accountId,
      filter.status ? [filter.status] : ['accepted', 'skipped'],
      filter.events ?? null,
      ...idBounds(filter),
      limit,
    ],
  );
  return rows.map((row) => fromUuid('msg', row.id));
}
