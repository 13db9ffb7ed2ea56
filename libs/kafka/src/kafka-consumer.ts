import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Batcher, errorMessage, pauseAfter, UnavailableError, type KafkaSettings, type Log } from '#platform';
import { ConsumerSession, type PartitionLag } from './consumer-session.js';
import { CHUNK_RECORDS, type KafkaRecord } from './kafka-record.js';

const WATCH_INTERVAL_MS = 2000;
const NOT_READY_AFTER_SILENCE_MS = 15_000;
/** Longer than a rebalance may take. */
const GIVE_UP_AFTER_SILENCE_MS = 90_000;
const LAG_DEADLINE_MS = 2000;

/**
 * Keeps a consumer in the group for as long as the process runs, whatever happens to Kafka or the database. An offset
 * is committed only after `handle` has resolved for its record; until then `handle` is called again and again.
 */
export class KafkaConsumer {
  private session: ConsumerSession | null = null;
  private kafkaProblem: string | null = 'not connected yet';
  private storeProblem: string | null = null;
  private failures = 0;
  private running: Promise<void> | null = null;
  private readonly stopping = new AbortController();
  /** Joins the records of several partitions in one transaction. With two at once, Node works while Postgres does. */
  private readonly batcher: Batcher<KafkaRecord, never>;

  constructor(
    private readonly settings: KafkaSettings,
    private readonly log: Log,
    handle: (records: KafkaRecord[]) => Promise<void>,
  ) {
    this.batcher = new Batcher({ size: CHUNK_RECORDS, concurrency: 2 }, (records) => handle(records).then(() => []));
  }

  /** Returns at once, whether Kafka is there or not. */
  start(): void {
    this.running = this.run();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  /** What keeps records from being consumed, if anything. A database outage is the database's to report. */
  problem(): string | null {
    const silenceMs = this.session?.silenceMs ?? 0;
    const silent = silenceMs > NOT_READY_AFTER_SILENCE_MS ? `no answer for ${Math.round(silenceMs / 1000)} s` : null;
    return this.kafkaProblem ?? silent ?? this.storeProblem;
  }

  /** Of the whole group, as the brokers see it now. Empty when they do not answer. */
  async lag(): Promise<PartitionLag[]> {
    if (this.session === null || this.kafkaProblem !== null) return [];
    return Promise.race([this.session.lag().catch(() => []), sleep(LAG_DEADLINE_MS, [], { ref: false })]);
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const session = new ConsumerSession(this.settings, (records, mayGoOn) => this.store(records, mayGoOn));
      const ended = new AbortController();
      this.session = session;
      try {
        await Promise.race([
          this.consumeUntilTopicAppears(session, ended.signal),
          this.failOnSilence(session, ended.signal),
          session.crashed.then((error) => Promise.reject(error)),
          once(signal, 'abort', { signal: ended.signal }),
        ]);
      } catch (error) {
        const cause = errorMessage(error);
        if (cause !== this.kafkaProblem) this.log.warn({ cause }, 'cannot consume from Kafka; trying again');
        this.kafkaProblem = cause;
        this.failures++;
      }
      ended.abort();
      await session.close();
      if (this.failures > 0) await this.pause(this.failures);
    }
  }

  private async consumeUntilTopicAppears(session: ConsumerSession, signal: AbortSignal): Promise<void> {
    const absent = await session.absent(this.settings.topics);
    const topics = this.settings.topics.filter((topic) => !absent.has(topic));
    signal.throwIfAborted();
    if (topics.length > 0) await session.consume(topics);
    // A crash while joining has ended the session by now.
    await sleep(0, null, { signal });
    this.kafkaProblem = null;
    for (const [topic, cause] of absent) this.log.warn({ topic, cause }, 'waiting for a Kafka topic');
    if (topics.length > 0) this.log.info({ topics, group_id: this.settings.groupId }, 'consuming from Kafka');
    do {
      await sleep(WATCH_INTERVAL_MS, null, { signal });
      this.failures = 0;
    } while (absent.size === 0 || (await session.absent([...absent.keys()])).size === absent.size);
  }

  /** kafkajs can hang without crashing. */
  private async failOnSilence(session: ConsumerSession, signal: AbortSignal): Promise<never> {
    while (session.silenceMs < GIVE_UP_AFTER_SILENCE_MS) await sleep(WATCH_INTERVAL_MS, null, { signal });
    throw new Error("the group's coordinator does not answer");
  }

  /** No failure here is the records' fault: a bad record is an outcome of `handle`, and not an error. */
  private async store(records: KafkaRecord[], mayGoOn: () => Promise<boolean>): Promise<boolean> {
    for (let failures = 1; await mayGoOn(); failures++) {
      try {
        await this.batcher.add(records);
        if (failures > 1) this.log.info({}, 'Kafka intake goes on');
        this.storeProblem = null;
        return true;
      } catch (error) {
        const { topic, partition, offset } = records[0] ?? {};
        if (!(error instanceof UnavailableError)) {
          this.storeProblem = `records of ${topic} cannot be stored: see the log`;
          this.log.error({ topic, partition, offset, err: error }, 'storing Kafka records failed');
        } else if (failures === 1) {
          this.log.warn({ topic, partition, offset, cause: errorMessage(error) }, 'Kafka intake waits');
        }
        await this.pause(failures);
      }
    }
    return false;
  }

  private async pause(failures: number): Promise<void> {
    if (!this.stopping.signal.aborted) await sleep(pauseAfter(failures));
  }
}
