import kafkajs, { type Admin, type Message, type Producer, type ProducerConfig, type RetryOptions } from 'kafkajs';
import { onCleanUp } from './cleanup.js';
import { uniqueName } from './database.js';
import { waitFor } from './wait-for.js';

export function sharedBrokers(): string {
  const brokers = process.env.TEST_KAFKA_BROKERS;
  if (!brokers) throw new Error("There is no Kafka for tests. Guard the test with lacks('kafka').");
  return brokers;
}

function client(brokers: string, retry: RetryOptions = { retries: 8 }): kafkajs.Kafka {
  const logLevel = kafkajs.logLevel.NOTHING;
  return new kafkajs.Kafka({ brokers: brokers.split(','), logLevel, connectionTimeout: 10_000, retry });
}

export async function withAdmin<T>(
  work: (admin: Admin) => Promise<T>,
  brokers = sharedBrokers(),
  retry?: RetryOptions,
): Promise<T> {
  const admin = client(brokers, retry).admin({ retry });
  try {
    await admin.connect();
    return await work(admin);
  } finally {
    await admin.disconnect();
  }
}

/** The caller disconnects it. */
export async function connectProducer(brokers = sharedBrokers(), config: ProducerConfig = {}): Promise<Producer> {
  const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
  const producer = client(brokers).producer({ createPartitioner, allowAutoTopicCreation: false, ...config });
  await producer.connect();
  return producer;
}

export interface TopicLayout {
  partitions?: number;
  /** In place of `partitions`: for each partition, the `nodeId` of the brokers that hold it, its leader first. */
  replicas?: number[][];
  /** Kafka's settings for a topic, such as `cleanup.policy`. */
  config?: Record<string, string | number>;
}

/** A topic with a consumer group of its own, so that tests on one broker do not meet. */
export class Topic {
  readonly groupId = uniqueName('group');
  private layout: TopicLayout = {};

  constructor(
    readonly name = uniqueName('topic'),
    readonly brokers = sharedBrokers(),
  ) {}

  /** The settings that make a server consume this topic. */
  get env(): { KAFKA_BROKERS: string; KAFKA_TOPICS: string; KAFKA_GROUP_ID: string } {
    return { KAFKA_BROKERS: this.brokers, KAFKA_TOPICS: this.name, KAFKA_GROUP_ID: this.groupId };
  }

  async create(layout: TopicLayout = {}): Promise<this> {
    await this.make(layout);
    if (this.brokers === process.env.TEST_KAFKA_BROKERS) {
      onCleanUp(() => withAdmin((admin) => admin.deleteTopics({ topics: [this.name] })));
    }
    return this;
  }

  /** Deletes the topic and makes it again at once, by default as it was. Its records and the group's offsets go. */
  async recreate(layout = this.layout): Promise<void> {
    await withAdmin((admin) => admin.deleteTopics({ topics: [this.name] }), this.brokers);
    await this.make(layout);
  }

  /** Deletes the records before an offset in every partition, as retention does. By default, all that there are. */
  async deleteRecords(before?: number): Promise<void> {
    await withAdmin(async (admin) => {
      const partitions = (await admin.fetchTopicOffsets(this.name)).map(({ partition, high }) => ({
        partition,
        offset: String(Math.min(before ?? Infinity, Number(high))),
      }));
      await admin.deleteTopicRecords({ topic: this.name, partitions });
    }, this.brokers);
  }

  private async make(layout: TopicLayout): Promise<void> {
    this.layout = layout;
    const { replicas, partitions = replicas?.length ?? 1, config = {} } = layout;
    const topic = {
      topic: this.name,
      configEntries: Object.entries(config).map(([name, value]) => ({ name, value: String(value) })),
      ...(replicas
        ? { replicaAssignment: replicas.map((nodeIds, partition) => ({ partition, replicas: nodeIds })) }
        : { numPartitions: partitions }),
    };
    await withAdmin(async (admin) => {
      await admin.createTopics({ topics: [topic], waitForLeaders: false });
      await waitFor(async () => (await admin.fetchTopicOffsets(this.name)).length === partitions);
    }, this.brokers);
  }

  /** A string or Buffer goes as it is, `null` as a tombstone, and anything else as JSON. */
  produce(values: unknown[]): Promise<void> {
    return this.produceRecords(
      values.map((value) => ({
        value: value === null || typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value),
      })),
    );
  }

  async produceRecords(records: Message[]): Promise<void> {
    const producer = await connectProducer(this.brokers);
    try {
      for (let start = 0; start < records.length; start += 500) {
        await producer.send({ topic: this.name, messages: records.slice(start, start + 500) });
      }
    } finally {
      await producer.disconnect();
    }
  }

  /** The group's committed offsets, added up over the partitions. */
  async committed(): Promise<number> {
    const topics = await withAdmin(
      (admin) => admin.fetchOffsets({ groupId: this.groupId, topics: [this.name] }),
      this.brokers,
    );
    return topics.flatMap((topic) => topic.partitions).reduce((sum, { offset }) => sum + Math.max(0, +offset), 0);
  }

  /** Waits until the group has committed all that the topic holds now. */
  async consumed(timeoutMs?: number): Promise<void> {
    const partitions = await withAdmin((admin) => admin.fetchTopicOffsets(this.name), this.brokers);
    const end = partitions.reduce((sum, { high }) => sum + Number(high), 0);
    await waitFor(async () => (await this.committed()) >= end, { what: `offset ${end} of ${this.name}`, timeoutMs });
  }

  /** Sets the group's offsets back to the start. */
  rewind(): Promise<void> {
    return this.moveGroup('low');
  }

  /** Sets the group's offsets to one end of each partition. Kafka allows it only while the group has no members. */
  async moveGroup(to: 'low' | 'high'): Promise<void> {
    await withAdmin(async (admin) => {
      const partitions = (await admin.fetchTopicOffsets(this.name)).map((ends) => ({
        partition: ends.partition,
        offset: ends[to],
      }));
      const request = { groupId: this.groupId, topic: this.name, partitions };
      await waitFor(() => admin.setOffsets(request).then(() => true), { what: `${this.groupId} to be empty` });
    }, this.brokers);
  }
}

export function createTopic(options: TopicLayout & { name?: string; brokers?: string } = {}): Promise<Topic> {
  return new Topic(options.name, options.brokers).create(options);
}
