import { segmentBefore, segmentFrom, SEGMENTS, type EventFilter, type Segment } from '#event-store';
import type { Database, Session } from '#platform';
import { placeOf, tagOf } from '../segments/segment-index.js';
import { placeOfName } from '../segments/segment-names.js';

/** Keeps a statement short when a filter matches few of very many segments. */
const SEGMENTS_A_QUERY = 2000;

/** A segment whose index row is lacking counts as a match. */
const MAY_MATCH = `
  SELECT s.* FROM ${SEGMENTS} AS s LEFT JOIN segment_contents AS c ON c.segment = s.number AND c.segment BETWEEN $1 AND $2
  WHERE s.number BETWEEN $1 AND $2
    AND (s."newestAt" >= $3 AND c.oldest_at < $4 AND ($5::text IS NULL OR $5 = ANY(c.types))
      AND ($6::int IS NULL OR $6 = ANY(c.account_tags))) IS NOT FALSE
  ORDER BY s.number`;

const WITH_IDS = `
  SELECT * FROM ${SEGMENTS} AS s WHERE number = ANY(ARRAY(
    SELECT segment FROM segment_ids WHERE id_minute = ANY($1::bigint[]) AND id_tags && $2::int[]
  )) ORDER BY number`;

const WITH_NAME = `
  SELECT s.*, c.oldest_at AS "oldestAt" FROM ${SEGMENTS} AS s LEFT JOIN segment_contents AS c ON c.segment = s.number
  WHERE number = ANY(ARRAY(
    SELECT segment FROM segment_names, unnest(array_positions(name_tags, $2)) AS place
    WHERE bucket = $1 AND $2 = ANY(name_tags) AND account_tags[place] = coalesce($3, account_tags[place])
  )) ORDER BY number DESC`;

/** The segments that may hold events of these streams, or requests to deliver these messages, oldest first. */
export function segmentsWithIds(session: Session, ids: readonly string[]): Promise<Segment[]> {
  const places = ids.map(placeOf);
  return session.query(WITH_IDS, [[...new Set(places.map(({ minute }) => minute))], places.map(({ tag }) => tag)]);
}

/** The segments in which a message of this job or batch may begin, newest first. */
export function segmentsWithName(
  session: Session,
  name: string,
  accountId: string | null,
): Promise<(Segment & { oldestAt: Date | null })[]> {
  const { bucket, tag } = placeOfName(name);
  return session.query(WITH_NAME, [bucket, tag, accountId === null ? null : tagOf(accountId)]);
}

/** Whether `segmentsWithName` is still blind to some segment. */
export async function anySegmentLacksNames(session: Session): Promise<boolean> {
  return (await session.query('SELECT FROM segment_contents WHERE NOT has_names LIMIT 1')).length > 0;
}

/** The numbers of the first and last segments that reach into the filter's positions. */
async function numbersWithin(
  session: Session,
  { after = 0, before = Number.MAX_SAFE_INTEGER }: EventFilter,
): Promise<[number, number] | null> {
  const first = await segmentFrom(session, after + 1);
  if (!first || first.first >= before) return null;
  const last = (await segmentFrom(session, before - 1)) ?? (await segmentBefore(session, before));
  return [first.number, last?.number ?? first.number];
}

/** The segments that may hold events which match and have left the database, in the filter's order. */
export async function* findSegments(database: Database, filter: EventFilter): AsyncGenerator<Segment> {
  const inOrder = <T>(items: T[]): T[] => (filter.order === 'desc' ? items.reverse() : items);
  const { stream } = filter;
  if (stream !== undefined) return yield* inOrder(await database.read((session) => segmentsWithIds(session, [stream])));
  const numbers = await database.read((session) => numbersWithin(session, filter));
  if (!numbers) return;
  const [first, last] = numbers;
  const { since = '-infinity', until = 'infinity', type = null, accountId } = filter;
  const starts = Array.from(
    { length: Math.ceil((last - first + 1) / SEGMENTS_A_QUERY) },
    (_, i) => first + i * SEGMENTS_A_QUERY,
  );
  for (const start of inOrder(starts)) {
    const end = Math.min(last, start + SEGMENTS_A_QUERY - 1);
    const values = [start, end, since, until, type, accountId === undefined ? null : tagOf(accountId)];
    yield* inOrder(await database.read((session) => session.query<Segment>(MAY_MATCH, values)));
  }
}

/** Whether a segment holds this account's message or delivery with that id. It does not ask the store. */
export async function isInArchive(session: Session, accountId: string, id: string): Promise<boolean> {
  const { minute, tag } = placeOf(id);
  const rows = await session.query(
    `SELECT FROM segment_ids, unnest(array_positions(id_tags, $2)) AS place
     WHERE id_minute = $1 AND account_tags[place] = $3 LIMIT 1`,
    [minute, tag, tagOf(accountId)],
  );
  return rows.length > 0;
}
