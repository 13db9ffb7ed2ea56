import { fetchTopicIds } from './kafkajs-repairs.js';
import type { Cluster } from './kafkajs.js';
import { partitionKey, type PartitionState } from './partition.js';

type Offsets = { topic: string; partitions: { partition: number; offset: string; metadata?: string | null }[] }[];

/** Kafka writes "none" as a negative offset. Those are left out. */
function byPartition(topics: Offsets): Map<string, bigint> {
  const entries = topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition, offset }) => [partitionKey({ topic, partition }), BigInt(offset)] as const),
  );
  return new Map(entries.filter(([, offset]) => offset >= 0n));
}

/** Every partition of the topics, whichever member of the group holds it. More topics cost no more requests. */
export async function surveyPartitions(cluster: Cluster, groupId: string, names: string[]): Promise<PartitionState[]> {
  await cluster.refreshMetadata();
  const topics = names.map((topic) => ({
    topic,
    // kafkajs's types ask for an offset in these requests, though it sends none.
    partitions: cluster
      .findTopicPartitionMetadata(topic)
      .map(({ partitionId }) => ({ partition: partitionId, offset: '' })),
  }));
  const edges = async (fromBeginning: boolean): Promise<Map<string, bigint>> =>
    byPartition(await cluster.fetchTopicsOffset(topics.map((topic) => ({ ...topic, fromBeginning }))));

  const coordinator = await cluster.findGroupCoordinator({ groupId });
  const [{ responses }, starts, ends] = await Promise.all([
    coordinator.offsetFetch({ groupId, topics }),
    edges(true),
    edges(false),
  ]);
  // Asked last, so that offsets of a new topic never come with the id of the old one.
  const ids = await fetchTopicIds(coordinator, names);
  const offsets: Offsets = responses;
  const committed = byPartition(offsets);
  const metadata = new Map(
    offsets.flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, metadata }) => [partitionKey({ topic, partition }), metadata] as const),
    ),
  );

  return topics.flatMap(({ topic, partitions }) =>
    partitions.map(({ partition }): PartitionState => {
      const key = partitionKey({ topic, partition });
      const [start, end] = [starts.get(key), ends.get(key)];
      return {
        topic,
        partition,
        topicId: ids.get(topic) ?? null,
        partitionCount: partitions.length,
        committed: committed.get(key) ?? null,
        committedMetadata: metadata.get(key) ?? null,
        log: start === undefined || end === undefined ? null : { start, end },
      };
    }),
  );
}
