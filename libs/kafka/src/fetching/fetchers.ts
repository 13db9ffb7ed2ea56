import type { Broker, Cluster } from '../kafkajs.js';
import type { TopicPartition } from '../partition.js';
import { BrokerFetcher } from './broker-fetcher.js';

/** Has each of a consumer's brokers fetch through a BrokerFetcher. */
export class Fetchers {
  private readonly byNode = new Map<string, { broker: Broker; fetcher: BrokerFetcher }>();

  constructor(cluster: Cluster) {
    const findBroker = cluster.findBroker.bind(cluster);
    cluster.findBroker = async (node) => {
      const [broker, nodeId] = [await findBroker(node), String(node.nodeId)];
      if (this.byNode.get(nodeId)?.broker === broker) return broker;
      const fetcher = new BrokerFetcher(broker.fetch.bind(broker));
      broker.fetch = (request) => fetcher.fetch(request);
      this.byNode.set(nodeId, { broker, fetcher });
      return broker;
    };
  }

  get isThrottled(): boolean {
    return [...this.byNode.values()].some(({ fetcher }) => fetcher.quota.isThrottled);
  }

  failureOf(partition: TopicPartition): string | null {
    return [...this.byNode.values()].flatMap(({ fetcher }) => fetcher.failureOf(partition) ?? [])[0] ?? null;
  }
}
