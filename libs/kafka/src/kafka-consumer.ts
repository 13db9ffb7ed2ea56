import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILT_IN_TYPES } from '#event-types/pure';
import { errorMessage, retry, type Clock, type KafkaSettings, type Log } from '#platform';
import { answeringBrokerFirst } from './bootstrap.js';
import { ConsumerSession } from './consumer-session.js';
import { DatabaseWriter, type IntakeStore } from './database-writer.js';
import type { TopicAbsence } from './kafkajs.js';
import { OldRecords } from './old-records.js';
import { lagOf, type PartitionState, type Survey, type TopicPartition } from './partition.js';
import { DatabaseChangedError } from './positions/position-store.js';
import { StallGuard } from './stall-guard.js';
import { StallReports } from './stall-reports.js';
import { watchPartitions } from './watch-partitions.js';

const WATCH_INTERVAL_MS = 2000;
const NOT_READY_AFTER_SILENCE_MS = 15_000;
/** Longer than a rebalance may take. */
const GIVE_UP_AFTER_SILENCE_MS = 90_000;
const SURVEY_DEADLINE_MS = 2000;

const ABSENCE_CAUSES: Record<TopicAbsence, string> = {
  missing: 'it does not exist',
  forbidden: 'the broker does not let this user see it',
  no_leader: 'it has never been read, and none of its partitions has a leader that answers',
  old_records:
    'it has never been read, and begins with records that are older than the default retry schedule. ' +
    'Set KAFKA_IGNORE_BEFORE to the time from which customers should get its records, and restart',
};

export interface PartitionLag extends TopicPartition {
  /** Records behind the group's committed offset. */
  lag: number;
}

/**
 * Keeps a consumer in the group for as long as the process runs, whatever happens to Kafka or the database. An offset
 * is committed only after the store has taken its record and position; until then the store is asked again and again.
 */
export class KafkaConsumer {
  readonly reports: StallReports;
  lastSurvey: Survey | null = null;
  absentTopics = new Map<string, TopicAbsence>();
  private session: ConsumerSession | null = null;
  private kafkaProblem: string | null = 'not connected yet';
  /** The session has consumed for a while, so its failure is the first of a row. */
  private hasWorked = false;
  private running: Promise<void> | null = null;
  private readonly stopping = new AbortController();
  private readonly writer: DatabaseWriter;
  private readonly oldRecords: OldRecords;

  constructor(
    private readonly settings: KafkaSettings,
    private readonly log: Log,
    clock: Pick<Clock, 'now'>,
    store: IntakeStore,
    guard: Pick<StallGuard, 'observe'> = new StallGuard(),
  ) {
    this.writer = new DatabaseWriter(store, log, this.stopping.signal);
    this.reports = new StallReports(guard, this.writer, log);
    this.oldRecords = new OldRecords(() => clock.now());
  }

  /** Returns at once, whether Kafka is there or not. */
  start(): void {
    this.running = this.run();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  /** Ends the session, so that the next one reads on from the positions that the database has now. */
  startOver(): void {
    this.session?.crash(new DatabaseChangedError());
  }

  /** What keeps records from being consumed, if anything. A database outage is the database's to report. */
  problem(): string | null {
    const silenceMs = this.session?.silenceMs ?? 0;
    const silent = silenceMs > NOT_READY_AFTER_SILENCE_MS ? `no answer for ${Math.round(silenceMs / 1000)} s` : null;
    return this.kafkaProblem ?? silent ?? this.writer.problem;
  }

  /** Of the whole group, as the brokers see it now. Empty when they do not answer. */
  async lag(): Promise<PartitionLag[]> {
    if (this.session === null || this.kafkaProblem !== null) return [];
    const deadline = sleep(SURVEY_DEADLINE_MS, [], { ref: false });
    const states = await Promise.race([this.session.survey().catch(() => []), deadline]);
    return states.flatMap((state) => {
      const lag = lagOf(state);
      return lag === null ? [] : [{ topic: state.topic, partition: state.partition, lag }];
    });
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) await retry(() => this.runSession(signal), { hurry: signal, onFailure: () => undefined });
  }

  /** Rejects only if the next session should wait. */
  private async runSession(stop: AbortSignal): Promise<void> {
    if (stop.aborted) return;
    const ended = new AbortController();
    this.hasWorked = false;
    try {
      const brokers = await answeringBrokerFirst(this.settings, stop);
      const session = (this.session = new ConsumerSession({ ...this.settings, brokers }, this.writer, this.log));
      await Promise.race([
        this.consume(session, ended.signal),
        this.failOnSilence(session, ended.signal),
        session.crashed.then((error) => Promise.reject(error)),
        stop.aborted || once(stop, 'abort', { signal: ended.signal }),
      ]);
    } catch (error) {
      const cause = errorMessage(error);
      if (error instanceof DatabaseChangedError)
        return this.log.info({ cause }, 'Kafka is read on from the positions in the database');
      if (cause !== this.kafkaProblem && !stop.aborted) this.warnOfTrouble(cause);
      this.kafkaProblem = cause;
      if (!this.hasWorked) throw error;
    } finally {
      ended.abort();
      await this.session?.close();
      this.session = null;
    }
  }

  /** Resolves when a topic that was absent appears, since a session cannot take on another. */
  private async consume(session: ConsumerSession, signal: AbortSignal): Promise<void> {
    const wanted = this.settings.topics ?? [...BUILT_IN_TYPES];
    const absent = await session.absent(wanted);
    const present = wanted.filter((topic) => !absent.has(topic));
    await session.watch(present);
    const waiting = await this.oldRecords.waiting(this.settings.ignoreBefore ? [] : present, session);
    const topics = present.filter((topic) => !waiting.has(topic));
    signal.throwIfAborted();
    this.absentTopics = new Map([...absent, ...waiting]);
    if (topics.length > 0) await session.consume(topics);
    // A crash while joining has ended the session by now.
    await sleep(0, null, { signal });
    this.kafkaProblem = null;
    for (const [topic, why] of this.absentTopics) {
      this.log[why === 'old_records' ? 'error' : 'warn'](
        { topic, cause: ABSENCE_CAUSES[why] },
        'waiting for a Kafka topic',
      );
    }
    if (topics.length > 0) this.log.info({ topics, group_id: this.settings.groupId }, 'consuming from Kafka');
    const onSurvey = (states: PartitionState[]): void => {
      this.lastSurvey = { states, at: performance.now() };
      this.reports.review(
        session,
        states.filter(({ topic }) => topics.includes(topic)),
      );
    };
    await Promise.race([
      watchPartitions(session, onSurvey, signal),
      this.untilTopicChanges(session, absent, waiting, signal),
    ]);
  }

  private async untilTopicChanges(
    session: ConsumerSession,
    absent: Map<string, TopicAbsence>,
    waiting: Map<string, TopicAbsence>,
    signal: AbortSignal,
  ): Promise<void> {
    for (;;) {
      await sleep(WATCH_INTERVAL_MS, null, { signal });
      this.hasWorked = true;
      session.unreachableBrokers.tryAgain();
      const now = new Map([
        ...(absent.size === 0 ? [] : await session.absent([...absent.keys()])),
        ...(await this.oldRecords.waiting([...waiting.keys()], session)),
      ]);
      if ([...absent, ...waiting].some(([topic, why]) => now.get(topic) !== why)) return;
    }
  }

  /** kafkajs can hang without crashing. */
  private async failOnSilence(session: ConsumerSession, signal: AbortSignal): Promise<never> {
    const cause = "the group's coordinator does not answer";
    for (let wasSilent = false; session.silenceMs < GIVE_UP_AFTER_SILENCE_MS;) {
      await sleep(WATCH_INTERVAL_MS, null, { signal });
      const isSilent = session.silenceMs > NOT_READY_AFTER_SILENCE_MS;
      if (isSilent && !wasSilent) this.warnOfTrouble(cause);
      wasSilent = isSilent;
    }
    throw new Error(cause);
  }

  private warnOfTrouble(cause: string): void {
    this.log.warn({ cause }, 'cannot consume from Kafka; trying again');
  }
}
