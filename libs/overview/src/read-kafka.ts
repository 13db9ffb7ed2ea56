import { readKafkaLag, readRecentGaps } from '#kafka';
import type { Session } from '#platform';
import type { KafkaFigures } from './kafka.dto.js';

export async function readKafka(session: Session, since: Date): Promise<KafkaFigures> {
  const oldestFirst = (await readKafkaLag(session)).sort((a, b) => a.measuredAt.getTime() - b.measuredAt.getTime());
  // After a change of consumer group a topic has two measurements for a while. The newer one counts.
  const topics = [...new Map(oldestFirst.map((measured) => [measured.topic, measured])).values()];
  const gaps = await readRecentGaps(session, since);
  return {
    lag: topics.length === 0 ? null : topics.reduce((total, { lag }) => total + lag, 0),
    measured_at: oldestFirst.at(-1)?.measuredAt ?? null,
    topics: topics
      .map(({ topic, lag, partitionsWithoutLeader }) => ({
        topic,
        lag,
        partitions_without_leader: partitionsWithoutLeader,
      }))
      .sort((a, b) => b.lag - a.lag || a.topic.localeCompare(b.topic)),
    gaps: gaps.map(({ detected_at, topic, partition, reason, from_offset, to_offset }) => ({
      detected_at,
      topic,
      partition,
      reason,
      from_offset,
      to_offset,
    })),
  };
}
