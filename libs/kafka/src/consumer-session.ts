import { setTimeout as sleep } from 'node:timers/promises';
import type { KafkaSettings } from '#platform';
import { chunksOf, recordTime, type KafkaRecord, type StoreRecords } from './kafka-record.js';
import { absenceOfTopic, createClient, type Admin, type Consumer, type EachBatchPayload } from './kafkajs.js';
import { Sockets } from './sockets.js';

const HEARTBEAT_MS = 2000;
const GOODBYE_MS = 3000;

export interface PartitionLag {
  topic: string;
  partition: number;
  /** Records behind the group's committed offset. */
  lag: number;
}

/** One stay in the consumer group, with a fixed set of topics. After any failure it is closed, and never reused. */
export class ConsumerSession {
  /** Resolves with the error that ended the consumer: kafkajs reports it by an event, and not through `run`. */
  readonly crashed: Promise<Error>;
  private lastContact = performance.now();
  private closing = false;
  private topics: string[] = [];
  private readonly sockets = new Sockets();
  private readonly admin: Admin;
  private readonly consumer: Consumer;
  private readonly batches = new Set<Promise<void>>();

  constructor(
    private readonly settings: KafkaSettings,
    private readonly store: StoreRecords,
  ) {
    const client = createClient(settings, this.sockets.connect);
    this.admin = client.admin({ retry: { retries: 0 } });
    this.consumer = client.consumer({
      groupId: settings.groupId,
      allowAutoTopicCreation: false,
      // How long the partitions of a killed process lie idle.
      sessionTimeout: 10_000,
      heartbeatInterval: HEARTBEAT_MS,
      maxWaitTimeInMs: 1000,
      // Nothing more is fetched from a broker until this much is stored: that is the bound on memory.
      maxBytes: 4 << 20,
      metadataMaxAge: 30_000,
      retry: { retries: 5, restartOnFailure: () => Promise.resolve(false) },
    });
    const { CRASH, GROUP_JOIN, HEARTBEAT } = this.consumer.events;
    this.crashed = new Promise((resolve) => this.consumer.on(CRASH, ({ payload }) => resolve(payload.error)));
    this.consumer.on(GROUP_JOIN, () => (this.lastContact = performance.now()));
    this.consumer.on(HEARTBEAT, () => (this.lastContact = performance.now()));
  }

  /** How long the group's coordinator has not answered. */
  get silenceMs(): number {
    return this.topics.length === 0 ? 0 : performance.now() - this.lastContact;
  }

  /** Those of the topics that cannot be read now, each with the reason. */
  async absent(topics: string[]): Promise<Map<string, string>> {
    await this.admin.connect();
    const absent = new Map<string, string>();
    for (const topic of topics) {
      await this.admin.fetchTopicMetadata({ topics: [topic] }).catch((error: unknown) => {
        const reason = absenceOfTopic(error);
        if (reason === null) throw error;
        absent.set(topic, reason);
      });
    }
    return absent;
  }

  /** Resolves once the group is joined, or the consumer has crashed. */
  async consume(topics: string[]): Promise<void> {
    this.topics = topics;
    await this.consumer.connect();
    await this.consumer.subscribe({ topics, fromBeginning: true });
    await this.consumer.run({
      // Only what `storeBatch` resolves is ever committed.
      eachBatchAutoResolve: false,
      // Also commits past a fetch that held only aborted records and transaction markers.
      autoCommitThreshold: 1,
      partitionsConsumedConcurrently: 16,
      eachBatch: (payload) => {
        // A failed heartbeat fails again in `storeBatch`, where kafkajs can act on it.
        const heartbeats = setInterval(() => void payload.heartbeat().catch(() => undefined), HEARTBEAT_MS / 2);
        const batch = this.storeBatch(payload).finally(() => {
          clearInterval(heartbeats);
          this.batches.delete(batch);
        });
        this.batches.add(batch);
        return batch;
      },
    });
  }

  async lag(): Promise<PartitionLag[]> {
    if (this.topics.length === 0) return [];
    const committed = await this.admin.fetchOffsets({ groupId: this.settings.groupId, topics: this.topics });
    const lags = committed.map(async ({ topic, partitions }) =>
      (await this.admin.fetchTopicOffsets(topic)).map(({ partition, low, high }) => {
        const offset = partitions.find((entry) => entry.partition === partition)?.offset ?? low;
        return { topic, partition, lag: Math.max(0, Number(high) - Math.max(Number(offset), Number(low))) };
      }),
    );
    return (await Promise.all(lags)).flat();
  }

  /** Lets the transactions under way end, then commits their offsets and leaves the group if Kafka answers in time. */
  async close(): Promise<void> {
    this.closing = true;
    const goodbye = Promise.allSettled([this.consumer.disconnect(), this.admin.disconnect()]);
    await Promise.allSettled(this.batches);
    await Promise.race([goodbye, sleep(GOODBYE_MS, null, { ref: false })]);
    this.sockets.close();
  }

  private async storeBatch(payload: EachBatchPayload): Promise<void> {
    const { batch } = payload;
    const { topic, partition, messages } = batch;
    const { ignoreBefore } = this.settings;
    const isTooOld = (time: Date | null): boolean => ignoreBefore !== null && time !== null && time < ignoreBefore;
    const records = messages.flatMap(({ offset, value, timestamp }): KafkaRecord[] => {
      const time = recordTime(timestamp);
      return value === null || isTooOld(time) ? [] : [{ topic, partition, offset, value, time }];
    });
    const mayGoOn = async (): Promise<boolean> => {
      if (!this.closing) await payload.heartbeat();
      return !this.closing;
    };
    for (const chunk of chunksOf(records)) {
      if (!(await this.store(chunk, mayGoOn))) return;
      const last = chunk.at(-1);
      if (last) payload.resolveOffset(last.offset);
    }
    payload.resolveOffset(batch.lastOffset());

    // A long history is jumped over instead of read.
    if (ignoreBefore === null || records.length > 0 || Number(batch.offsetLag()) < messages.length) return;
    const starts = await this.admin.fetchTopicOffsetsByTimestamp(topic, ignoreBefore.getTime());
    const lastIgnored = BigInt(starts.find((start) => start.partition === partition)?.offset ?? 0) - 1n;
    if (lastIgnored > BigInt(batch.lastOffset())) payload.resolveOffset(String(lastIgnored));
  }
}
