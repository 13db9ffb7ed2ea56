import { errorMessage } from '#platform';
import type { Cluster } from './kafkajs.js';
import type { TopicPartition } from './partition.js';

const NO_LEADER = -1;

/**
 * A broker that the cluster counts as alive may be out of this process's reach, and kafkajs then gives up on all of
 * them. This shows its partitions as having no leader until it answers again, so that the others are read.
 */
export class UnreachableBrokers {
  private readonly causes = new Map<number, string>();
  private readonly beingTried = new Set<number>();
  private readonly findBroker: Cluster['findBroker'];
  private readonly partitionsOf: Cluster['findTopicPartitionMetadata'];

  constructor(cluster: Cluster) {
    this.findBroker = cluster.findBroker.bind(cluster);
    this.partitionsOf = cluster.findTopicPartitionMetadata.bind(cluster);
    cluster.findBroker = (node) =>
      this.findBroker(node).catch((error: unknown) => {
        this.causes.set(Number(node.nodeId), errorMessage(error));
        throw error;
      });
    cluster.findTopicPartitionMetadata = (topic) =>
      this.partitionsOf(topic).map((found) =>
        this.causes.has(found.leader) ? { ...found, leader: NO_LEADER } : found,
      );
  }

  /** Why the partition's leader cannot be reached, if it has one. */
  causeFor({ topic, partition }: TopicPartition): string | null {
    const found = this.partitionsOf(topic).find(({ partitionId }) => partitionId === partition);
    return this.causes.get(found?.leader ?? NO_LEADER) ?? null;
  }

  /** In the background, since a broker that is silent takes long to fail. */
  tryAgain(): void {
    for (const nodeId of this.causes.keys()) {
      if (this.beingTried.has(nodeId)) continue;
      this.beingTried.add(nodeId);
      void this.findBroker({ nodeId: String(nodeId) })
        .then(
          () => this.causes.delete(nodeId),
          (error: unknown) => this.causes.set(nodeId, errorMessage(error)),
        )
        .finally(() => this.beingTried.delete(nodeId));
    }
  }
}
