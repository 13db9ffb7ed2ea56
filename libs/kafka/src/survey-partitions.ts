import { fetchTopicIds, listOffsets, type Offsets } from './kafkajs-repairs.js';
import type { Cluster } from './kafkajs.js';
import { partitionKey, type PartitionState } from './partition.js';

/** In place of a time, these ask for the ends of a partition. */
const START = -2;
export const END = -1;

/** By `partitionKey`. Null where there is no such offset; a partition whose leader did not answer is left out. */
export type FoundOffsets = Map<string, bigint | null>;

function byPartition<T>(topics: Offsets, pick: (answer: Offsets[number]['partitions'][number]) => T): Map<string, T> {
  return new Map(
    topics.flatMap(({ topic, partitions }) =>
      partitions.map((answer) => [partitionKey({ topic, partition: answer.partition }), pick(answer)] as const),
    ),
  );
}

/** Kafka writes "none" as a negative offset. */
function offsetOf({ offset }: { offset: string }): bigint | null {
  return BigInt(offset) < 0n ? null : BigInt(offset);
}

/** In each partition, the first offset whose record is not older than `time`. */
export async function offsetsFrom(
  cluster: Cluster,
  topics: string[],
  time: number,
  { withUncommitted = false } = {},
): Promise<FoundOffsets> {
  return byPartition(await listOffsets(cluster, topics, time, withUncommitted), offsetOf);
}

/** Every partition of the topics, whichever member of the group holds it. More topics cost no more requests. */
export async function surveyPartitions(cluster: Cluster, groupId: string, names: string[]): Promise<PartitionState[]> {
  await cluster.refreshMetadata();
  const topics = names.map((topic) => ({
    topic,
    // kafkajs's types ask for an offset in this request, though it sends none.
    partitions: cluster
      .findTopicPartitionMetadata(topic)
      .map(({ partitionId }) => ({ partition: partitionId, offset: '' })),
  }));
  const coordinator = await cluster.findGroupCoordinator({ groupId });
  const [{ responses }, starts, ends, writtenEnds] = await Promise.all([
    coordinator.offsetFetch({ groupId, topics }),
    offsetsFrom(cluster, names, START),
    offsetsFrom(cluster, names, END),
    offsetsFrom(cluster, names, END, { withUncommitted: true }),
  ]);
  // Asked last, so that offsets of a new topic never come with the id of the old one.
  const ids = await fetchTopicIds(coordinator, names);
  const committed = byPartition(responses, offsetOf);
  const metadata = byPartition(responses, (answer) => answer.metadata);

  return topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition }): PartitionState => {
      const key = partitionKey({ topic, partition });
      const [start, end, writtenEnd] = [starts.get(key) ?? null, ends.get(key) ?? null, writtenEnds.get(key) ?? null];
      return {
        topic,
        partition,
        topicId: ids.get(topic) ?? null,
        partitionCount: partitions.length,
        committed: committed.get(key) ?? null,
        committedMetadata: metadata.get(key) ?? null,
        log: start === null || end === null || writtenEnd === null ? null : { start, end, writtenEnd },
      };
    }),
  );
}
