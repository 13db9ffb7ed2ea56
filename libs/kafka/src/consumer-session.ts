import { setTimeout as sleep } from 'node:timers/promises';
import type { KafkaSettings, Log } from '#platform';
import type { DatabaseWriter } from './database-writer.js';
import { Fetchers } from './fetching/fetchers.js';
import type { SavedPosition } from './gaps/find-gaps.js';
import { absenceOfTopic, createClient, createConsumer } from './kafkajs.js';
import type { Admin, Cluster, Consumer, EachBatchPayload, TopicAbsence } from './kafkajs.js';
import type { PartitionState } from './partition.js';
import { HeldPartitions, TopicRecreatedError } from './positions/held-partitions.js';
import { DatabaseChangedError, type PositionStore } from './positions/position-store.js';
import { Sockets } from './sockets.js';
import { storeBatch } from './store-batch.js';
import { offsetsFrom, surveyPartitions, type FoundOffsets } from './survey-partitions.js';
import { UnreachableBrokers } from './unreachable-brokers.js';

const HEARTBEAT_MS = 2000;
const WHILE_CLOSING_MS = 50;
const COMMIT_WITHIN_MS = 2000;
const LEAVE_WITHIN_MS = 3000;

class SessionClosedError extends Error {}

/** One stay in the consumer group, with a fixed set of topics. After any failure it is closed, and never reused. */
export class ConsumerSession {
  /** Resolves with the error that ended the consumer: kafkajs reports it by an event, and not through `run`. */
  readonly crashed: Promise<Error>;
  readonly partitions: HeldPartitions;
  readonly fetchers: Fetchers;
  readonly unreachableBrokers: UnreachableBrokers;
  crash: (error: Error) => void = () => undefined;
  private lastContact = performance.now();
  private closing = false;
  private closed = false;
  private isConsuming = false;
  private surveyed: string[] = [];
  private readonly store: PositionStore;
  private readonly sockets = new Sockets();
  private readonly admin: Admin;
  private readonly consumer: Consumer;
  private readonly cluster: Cluster;
  private readonly batches = new Set<Promise<void>>();

  constructor(
    private readonly settings: KafkaSettings,
    private readonly writer: DatabaseWriter,
    private readonly log: Log,
  ) {
    const client = createClient(settings, this.sockets.connect);
    this.admin = client.admin({ retry: { retries: 0 } });
    ({ consumer: this.consumer, cluster: this.cluster } = createConsumer(client, {
      groupId: settings.groupId,
      allowAutoTopicCreation: false,
      // How long the partitions of a killed process lie idle.
      sessionTimeout: 10_000,
      heartbeatInterval: HEARTBEAT_MS,
      // A record ends the wait at once. Longer would save idle CPU, but a stop and a rebalance each sit one wait out.
      maxWaitTimeInMs: 1500,
      maxBytes: 4 << 20,
      metadataMaxAge: 30_000,
      retry: { retries: 5, restartOnFailure: () => Promise.resolve(false) },
    }));
    this.fetchers = new Fetchers(this.cluster);
    this.unreachableBrokers = new UnreachableBrokers(this.cluster);
    this.store = writer.openPositions(() => {
      if (this.closed) throw new SessionClosedError();
    });
    this.partitions = new HeldPartitions(this.consumer, this.store, () => this.survey());
    this.crashed = new Promise((resolve) => (this.crash = resolve));
    const { CRASH, END_BATCH_PROCESS, GROUP_JOIN, HEARTBEAT } = this.consumer.events;
    this.consumer.on(CRASH, ({ payload }) => this.crash(payload.error));
    this.consumer.on(HEARTBEAT, () => (this.lastContact = performance.now()));
    this.consumer.on(GROUP_JOIN, ({ payload }) => {
      this.lastContact = performance.now();
      this.partitions.assign(payload.memberAssignment);
    });
    // kafkajs passes over a batch that holds only markers and aborted records without calling `eachBatch`.
    this.consumer.on(END_BATCH_PROCESS, ({ payload }) => {
      if (payload.batchSize === 0) this.partitions.passOver(payload, payload.lastOffset);
    });
  }

  /** How long the group's coordinator has not answered. */
  get silenceMs(): number {
    return this.isConsuming ? performance.now() - this.lastContact : 0;
  }

  /** Calls `listener` each time this member has joined the group, and so after each rebalance. */
  onJoin(listener: () => void): void {
    this.consumer.on(this.consumer.events.GROUP_JOIN, listener);
  }

  /** Those of the topics that cannot be read now, each with the reason. */
  async absent(topics: string[]): Promise<Map<string, TopicAbsence>> {
    await this.admin.connect();
    const absent = new Map<string, TopicAbsence>();
    for (const topic of topics) {
      await this.admin.fetchTopicMetadata({ topics: [topic] }).catch((error: unknown) => {
        const reason = absenceOfTopic(error);
        if (reason === null) throw error;
        absent.set(topic, reason);
      });
    }
    return absent;
  }

  /** Has `survey` cover these topics, whether they will be read or not. */
  async watch(topics: string[]): Promise<void> {
    if (topics.length === 0) return;
    await this.consumer.connect();
    await this.cluster.addMultipleTargetTopics(topics);
    this.surveyed = topics;
  }

  /** Resolves once the group is joined, or the consumer has crashed. Partitions stay paused until they are reviewed. */
  async consume(topics: string[]): Promise<void> {
    this.isConsuming = true;
    this.lastContact = performance.now();
    await this.consumer.subscribe({ topics, fromBeginning: true });
    await this.consumer.run({
      // The next fetch begins after what `storeBatch` has resolved.
      eachBatchAutoResolve: false,
      // HeldPartitions commits an offset once its position is saved.
      autoCommit: false,
      partitionsConsumedConcurrently: 16,
      eachBatch: (payload) => {
        // A failed heartbeat fails again before the next try at storing, where kafkajs can act on it.
        const heartbeats = setInterval(() => void payload.heartbeat().catch(() => undefined), HEARTBEAT_MS / 2);
        const batch = this.handle(payload).finally(() => {
          clearInterval(heartbeats);
          this.batches.delete(batch);
        });
        this.batches.add(batch);
        return batch;
      },
    });
  }

  async survey(): Promise<PartitionState[]> {
    return this.surveyed.length === 0 ? [] : surveyPartitions(this.cluster, this.settings.groupId, this.surveyed);
  }

  positions(): Promise<SavedPosition[]> {
    return this.store.read();
  }

  offsetsFrom(topics: string[], time: number): Promise<FoundOffsets> {
    return offsetsFrom(this.cluster, topics, time);
  }

  /** Lets the transactions under way end, then commits their offsets and leaves the group, if that can be done in time. */
  async close(): Promise<void> {
    this.closing = true;
    await Promise.race([this.commitLast(), sleep(COMMIT_WITHIN_MS, null, { ref: false })]);
    this.closed = true;
    const left = Promise.allSettled([this.consumer.disconnect(), this.admin.disconnect()]);
    await Promise.allSettled(this.batches);
    await Promise.race([left, sleep(LEAVE_WITHIN_MS, null, { ref: false })]);
    this.sockets.close();
  }

  /** If it fails, the next to hold the partitions reads some records again, as duplicates. */
  private async commitLast(): Promise<void> {
    await Promise.allSettled(this.batches);
    if (!this.partitions.hasUncommittedProgress) return;
    const review = this.partitions.beginReview();
    await this.survey()
      .then(review)
      .catch(() => undefined);
  }

  private async handle(payload: EachBatchPayload): Promise<void> {
    // kafkajs would fetch the same records again at once.
    if (this.closing) return sleep(WHILE_CLOSING_MS);
    // It was fetched before its partition was set to another offset.
    if (payload.isStale()) return;
    const { batch } = payload;
    const beforeTry = async (): Promise<void> => {
      if (!this.closing) await payload.heartbeat();
      if (this.closing) throw new SessionClosedError();
    };
    const store = (stored: (lastOffset: string) => void): Promise<void> =>
      storeBatch(batch, {
        ignoreBefore: this.settings.ignoreBefore,
        log: this.log,
        offsetsFrom: (topics, time) => this.offsetsFrom(topics, time),
        store: (records) => this.writer.record(records, beforeTry),
        resolve: (offset) => {
          payload.resolveOffset(offset);
          stored(offset);
        },
      });
    try {
      await this.partitions.withBatch(batch, beforeTry, store);
    } catch (error) {
      if (error instanceof TopicRecreatedError || error instanceof DatabaseChangedError) this.crash(error);
      else if (!(error instanceof SessionClosedError)) throw error;
    }
  }
}
