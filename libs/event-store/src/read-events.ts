import type { Session } from '#platform';
import type { StoredEvent } from './event.js';

export interface EventFilter {
  /** Positions, both exclusive. */
  after?: number;
  before?: number;
  accountId?: string;
  stream?: string;
  type?: string;
  since?: Date;
  until?: Date;
  order?: 'asc' | 'desc';
  limit?: number;
}

/** For statements of other libs that read events: gives rows that `storedEvent` takes. */
export const EVENT_COLUMNS = 'position, stream, version, type, account_id, occurred_at, actor, data';

export interface EventRow {
  position: string;
  stream: string;
  version: number;
  type: string;
  account_id: string | null;
  occurred_at: Date;
  actor: string;
  data: string;
}

export function storedEvent(row: EventRow): StoredEvent {
  return {
    position: Number(row.position),
    stream: row.stream,
    version: row.version,
    type: row.type,
    accountId: row.account_id,
    occurredAt: row.occurred_at,
    actor: row.actor,
    dataText: row.data,
  };
}

/** In order of position. Positions commit in order, so a reader that follows `after` misses nothing. */
export async function readEvents(session: Session, filter: EventFilter): Promise<StoredEvent[]> {
  const conditions = Object.entries({
    'position >': filter.after,
    'position <': filter.before,
    'account_id =': filter.accountId,
    'stream =': filter.stream,
    'type =': filter.type,
    'occurred_at >=': filter.since,
    'occurred_at <': filter.until,
  }).filter(([, value]) => value !== undefined);
  const rows = await session.query<EventRow>(
    `SELECT ${EVENT_COLUMNS} FROM events
     WHERE ${conditions.map(([test], i) => `${test} $${i + 2}`).join(' AND ') || 'true'}
     ORDER BY position ${filter.order === 'desc' ? 'DESC' : 'ASC'} LIMIT $1`,
    [filter.limit ?? null, ...conditions.map(([, value]) => value)],
  );
  return rows.map(storedEvent);
}

export async function lastPosition(session: Session): Promise<number> {
  const [row] = await session.query<{ position: string }>('SELECT position FROM event_counter');
  return Number(row?.position ?? 0);
}
