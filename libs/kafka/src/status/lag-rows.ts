import { bulk, type Session, type Transaction } from '#platform';
import { lagOf, type PartitionState } from '../partition.js';

/** A topic that nobody has measured for this long is taken to be no longer read, once another is measured. */
const FORGET_AFTER_MS = 24 * 3_600_000;

export interface TopicLag {
  groupId: string;
  topic: string;
  /** Records that the group has yet to commit, in the partitions that have a leader. */
  lag: number;
  partitionsWithoutLeader: number;
  /** At most 40 s ago, while an `ingest` process can reach Kafka. */
  measuredAt: Date;
}

export type TopicTotals = Pick<TopicLag, 'topic' | 'lag' | 'partitionsWithoutLeader'>;

export function totalsByTopic(states: readonly PartitionState[]): TopicTotals[] {
  const totals = new Map<string, TopicTotals>();
  for (const state of states) {
    const total = totals.get(state.topic) ?? { topic: state.topic, lag: 0, partitionsWithoutLeader: 0 };
    const lag = lagOf(state);
    if (lag === null) total.partitionsWithoutLeader++;
    else total.lag += lag;
    totals.set(state.topic, total);
  }
  return [...totals.values()];
}

const upsertLag = bulk(
  'upsert-kafka-lag',
  { topic: 'text', lag: 'text', partitions_without_leader: 'int' },
  ({ rows }) => `
    INSERT INTO kafka_lag (group_id, topic, lag, partitions_without_leader, measured_at)
    SELECT $4, topic, lag::bigint, partitions_without_leader, $5 FROM ${rows} ORDER BY topic
    ON CONFLICT (group_id, topic) DO UPDATE
      SET lag = excluded.lag, partitions_without_leader = excluded.partitions_without_leader,
        measured_at = excluded.measured_at
      WHERE kafka_lag.measured_at < excluded.measured_at`,
);

/** Every member of the group measures all of its partitions, so the newest measurement stands. */
export function saveLag(tx: Transaction, groupId: string, totals: readonly TopicTotals[], measuredAt: Date): void {
  const rows = totals.map(({ topic, lag, partitionsWithoutLeader }) => ({
    topic,
    lag: String(lag),
    partitions_without_leader: partitionsWithoutLeader,
  }));
  tx.send(upsertLag(rows, groupId, measuredAt));
  tx.send({
    text: 'DELETE FROM kafka_lag WHERE measured_at < $1',
    values: [new Date(measuredAt.getTime() - FORGET_AFTER_MS)],
  });
}

/** Each topic's lag as it was last measured, by any process. Empty if none has ever read from Kafka. */
export function readKafkaLag(session: Session): Promise<TopicLag[]> {
  return session.query<TopicLag>(
    `SELECT group_id AS "groupId", topic, lag::float8 AS lag, partitions_without_leader AS "partitionsWithoutLeader",
       measured_at AS "measuredAt"
     FROM kafka_lag ORDER BY group_id, topic`,
  );
}
