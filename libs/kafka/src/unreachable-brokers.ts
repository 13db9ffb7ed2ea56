import { errorMessage } from '#platform';
import type { Broker, Cluster } from './kafkajs.js';
import type { TopicPartition } from './partition.js';

const NO_LEADER = -1;

/**
 * A broker that the cluster counts as alive may be out of this process's reach, and kafkajs then gives up on all of
 * them. This shows its partitions as having no leader until it answers again, so that the others are read.
 */
export class UnreachableBrokers {
  private readonly causes = new Map<number, string>();
  private readonly beingTried = new Set<number>();
  private readonly answered = new Map<number, Broker>();
  private readonly findBroker: Cluster['findBroker'];
  private readonly partitionsOf: Cluster['findTopicPartitionMetadata'];

  constructor(cluster: Cluster) {
    this.findBroker = cluster.findBroker.bind(cluster);
    this.partitionsOf = cluster.findTopicPartitionMetadata.bind(cluster);
    cluster.findBroker = ({ nodeId }) => this.reach(Number(nodeId));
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
      void this.reach(nodeId)
        .catch(() => undefined)
        .finally(() => this.beingTried.delete(nodeId));
    }
  }

  /** A load balancer accepts a connection for a broker that it cannot reach, so a new one must bring an answer. */
  private async reach(nodeId: number): Promise<Broker> {
    const wasConnected = this.answered.get(nodeId)?.isConnected() ?? false;
    try {
      const broker = await this.findBroker({ nodeId: String(nodeId) });
      if (!wasConnected) await broker.apiVersions();
      this.answered.set(nodeId, broker);
      this.causes.delete(nodeId);
      return broker;
    } catch (error) {
      this.answered.delete(nodeId);
      this.causes.set(nodeId, errorMessage(error));
      throw error;
    }
  }
}
