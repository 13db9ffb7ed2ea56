import { bulk, UnavailableError, type Session, type Statement } from '#platform';
import type { SavedPosition } from '../gaps/find-gaps.js';
import type { TopicPartition } from '../partition.js';

interface PositionRow {
  topic: string;
  partition: number;
  topic_id: string | null;
  next_offset: string;
}

const COLUMNS = { group_id: 'text', topic: 'text', partition: 'int', topic_id: 'text', next_offset: 'text' } as const;
const SELECT = 'SELECT topic, partition, topic_id, next_offset::text FROM kafka_positions WHERE group_id = $1';

const insertInto = (rows: string): string => `
  INSERT INTO kafka_positions (group_id, topic, partition, topic_id, next_offset, saved_at)
  SELECT group_id, topic, partition, topic_id, next_offset::bigint, now() FROM ${rows} ORDER BY topic, partition
  ON CONFLICT (group_id, topic, partition)`;

const insert = bulk('insert-kafka-positions', COLUMNS, ({ rows }) => `${insertInto(rows)} DO NOTHING`);
const upsert = bulk(
  'upsert-kafka-positions',
  COLUMNS,
  ({ rows }) => `${insertInto(rows)} DO UPDATE
    SET topic_id = excluded.topic_id, next_offset = excluded.next_offset, saved_at = excluded.saved_at`,
);

function toRows(groupId: string, positions: SavedPosition[]): (PositionRow & { group_id: string })[] {
  return positions.map(({ topic, partition, topicId, nextOffset }) => ({
    group_id: groupId,
    topic,
    partition,
    topic_id: topicId,
    next_offset: String(nextOffset),
  }));
}

function fromRow({ topic, partition, topic_id, next_offset }: PositionRow): SavedPosition {
  return { topic, partition, topicId: topic_id, nextOffset: BigInt(next_offset) };
}

export function insertMissingPositions(groupId: string, positions: SavedPosition[]): Statement {
  return insert(toRows(groupId, positions));
}

export function replacePositions(groupId: string, positions: SavedPosition[]): Statement {
  return upsert(toRows(groupId, positions));
}

export function deletePosition(groupId: string, { topic, partition }: SavedPosition): Statement {
  const text = 'DELETE FROM kafka_positions WHERE group_id = $1 AND topic = $2 AND partition = $3';
  return { text, values: [groupId, topic, partition] };
}

export async function readPositions(session: Session, groupId: string): Promise<SavedPosition[]> {
  return (await session.query<PositionRow>(SELECT, [groupId])).map(fromRow);
}

export async function lockPositions(tx: Session, groupId: string, topics: string[]): Promise<SavedPosition[]> {
  const text = `${SELECT} AND topic = ANY ($2::text[]) ORDER BY topic, partition FOR UPDATE`;
  return (await tx.query<PositionRow>(text, [groupId, topics])).map(fromRow);
}

/** When one of these partitions' positions was last written: the database has all that was committed before then. */
export async function lastSavedAt(
  session: Session,
  groupId: string,
  partitions: TopicPartition[],
): Promise<Date | null> {
  const [row] = await session.query<{ at: Date | null }>(
    `SELECT max(saved_at) AS at FROM kafka_positions
     WHERE group_id = $1 AND (topic, partition) IN (SELECT * FROM unnest($2::text[], $3::int[]))`,
    [groupId, partitions.map(({ topic }) => topic), partitions.map(({ partition }) => partition)],
  );
  return row?.at ?? null;
}

/** Differs after a restart, a failover, and a restore into another database of the same server. */
export async function readServerRun(session: Session): Promise<string> {
  const [server] = await session.query<{ run: string }>(
    `SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || oid AS run FROM pg_database
     WHERE datname = current_database() AND NOT pg_is_in_recovery()`,
  );
  // A standby's positions are behind without anything being lost.
  if (!server) throw new UnavailableError('the database is a standby, which is read-only');
  return server.run;
}
