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

/** Positions are grouped in spans of 4,096. This must match the expressions of the indexes on `events`. */
const SPAN = 4096;

/** SQL for the positions after one and up to another, in a form that the indexes by account and by type can use. */
export function positionsWithin(after: string, upTo: string): string {
  // With "+ 0", the planner cannot walk the primary key instead, past every event that does not match.
  return `position + 0 > ${after} AND position + 0 <= ${upTo} AND position >> 12 BETWEEN ${after}::bigint >> 12 AND ${upTo}::bigint >> 12`;
}

const FIND_SPANS = `
  SELECT min(span) AS first, max(span) AS last
  FROM generate_series($3::bigint / ${SPAN}, (SELECT position FROM event_counter) / ${SPAN}) AS span
  WHERE (SELECT max(occurred_at) FROM events WHERE position / ${SPAN} = span) >= coalesce($1::timestamptz, '-infinity')
    AND (SELECT min(occurred_at) FROM events WHERE position / ${SPAN} = span) < coalesce($2::timestamptz, 'infinity')`;

/** Narrows a filter on time to the spans of positions that can match, so that the rest is never walked. */
async function narrow(session: Session, filter: EventFilter): Promise<EventFilter> {
  const { since = null, until = null, after = 0, before = Infinity } = filter;
  if (!since && !until) return filter;
  const [spans] = await session.query<{ first: string | null; last: string }>(FIND_SPANS, [since, until, after]);
  if (!spans?.first) return { before: 0 };
  const [start, end] = [Number(spans.first) * SPAN, (Number(spans.last) + 1) * SPAN];
  return { ...filter, after: Math.max(after, start - 1), before: Math.min(before, end) };
}

/** In order of position. Positions commit in order, so a reader that follows `after` misses nothing. */
export async function readEvents(session: Session, wanted: EventFilter): Promise<StoredEvent[]> {
  const filter = await narrow(session, wanted);
  const conditions = Object.entries({
    'account_id =': filter.accountId,
    'stream =': filter.stream,
    'type =': filter.type,
    'occurred_at >=': filter.since,
    'occurred_at <': filter.until,
  }).filter(([, value]) => value !== undefined);
  const { after = 0, before = Number.MAX_SAFE_INTEGER, limit = null, order = 'asc' } = filter;
  const bySpan = filter.stream === undefined && (filter.accountId !== undefined || filter.type !== undefined);
  const range = bySpan ? positionsWithin('$2', '$3') : 'position > $2 AND position <= $3';
  // The planner expects far too few events in such a range. If it saw the limit, it would read and sort them all for each page.
  const page = bySpan
    ? `position >> 12 ${order}, position ${order} LIMIT (SELECT $1::bigint)`
    : `position ${order} LIMIT $1`;
  const rows = await session.query<EventRow>(
    `SELECT ${EVENT_COLUMNS} FROM events
     WHERE ${[range, ...conditions.map(([test], i) => `${test} $${i + 4}`)].join(' AND ')}
     ORDER BY ${page}`,
    [limit, after, Math.min(before, Number.MAX_SAFE_INTEGER) - 1, ...conditions.map(([, value]) => value)],
  );
  return rows.map(storedEvent);
}

export async function lastPosition(session: Session): Promise<number> {
  const [row] = await session.query<{ position: string }>('SELECT position FROM event_counter');
  return Number(row?.position ?? 0);
}
