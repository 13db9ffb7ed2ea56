import { idBounds, type IdRange } from '#deliveries';
import { EVENT_TYPES, fromUuid, type Session } from '#platform';

export interface MessageFilter extends IdRange {
  accountId: string;
  status?: 'accepted' | 'skipped';
  /** By default, all. */
  events?: readonly string[];
}

/** The newest ids that match, by one short walk of `messages_listed` for each status and type. */
export async function matchMessages(session: Session, filter: MessageFilter, limit: number): Promise<string[]> {
  const rows = await session.query<{ id: string }>(
    `SELECT m.id
     FROM unnest($2::text[]) AS s (status), unnest($3::text[]) AS t (event),
       LATERAL (
         SELECT id FROM messages
         -- With "event =", the primary key would give the same order, and the planner might walk that.
         WHERE account_id = $1 AND status = s.status AND event >= t.event AND (event, id) < (t.event, $5)
         ORDER BY event DESC, id DESC LIMIT $6
       ) AS m
     WHERE m.id >= $4
     ORDER BY m.id DESC LIMIT $6`,
    [
      filter.accountId,
      filter.status ? [filter.status] : ['accepted', 'skipped'],
      filter.events ?? EVENT_TYPES,
      ...idBounds(filter),
      limit,
    ],
  );
  return rows.map((row) => fromUuid('msg', row.id));
}
