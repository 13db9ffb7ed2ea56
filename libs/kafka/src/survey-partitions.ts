import { fetchTopicIds, listOffsets, type Offsets } from './kafkajs-repairs.js';
import type { Cluster } from './kafkajs.js';
import { partitionKey, type PartitionState } from './partition.js';

/** In place of a time, these ask for the ends of a partition. */
const START = -2;
export const END = -1;

/** Kafka writes "none" as a negative offset. Those are left out. */
function byPartition(topics: Offsets): Map<string, { offset: bigint; metadata?: string | null }> {
  const entries = topics.flatMap(({ topic, partitions }) =>
    partitions.map(
      ({ partition, offset, metadata }) =>
        [partitionKey({ topic, partition }), { offset: BigInt(offset), metadata }] as const,
    ),
  );
  return new Map(entries.filter(([, { offset }]) => offset >= 0n));
}

/** By `partitionKey`, the first offset whose record is not older than `time`, where there is one. */
export async function offsetsFrom(
  cluster: Cluster,
  topics: string[],
  time: number,
  { withUncommitted = false } = {},
): Promise<Map<string, { offset: bigint }>> {
  return byPartition(await listOffsets(cluster, topics, time, withUncommitted));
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
  const commits = byPartition(responses);

  return topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition }): PartitionState => {
      const key = partitionKey({ topic, partition });
      const [start, end, written, commit] = [starts.get(key), ends.get(key), writtenEnds.get(key), commits.get(key)];
      return {
        topic,
        partition,
        topicId: ids.get(topic) ?? null,
        partitionCount: partitions.length,
        committed: commit?.offset ?? null,
        committedMetadata: commit?.metadata ?? null,
        log: start && end && written ? { start: start.offset, end: end.offset, writtenEnd: written.offset } : null,
      };
    }),
  );
}
