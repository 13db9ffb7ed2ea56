import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { isPlausibleTime, lastingReason, readRecord, RecordMessages } from '#messages';
import { Clock, describeFieldErrors, Log, Readiness, Settings } from '#platform';
import { SetAsideRecords, type RejectedRecord } from '#rejected';
import { SavedPositions } from './positions/saved-positions.js';
import type { KafkaConsumer, PartitionLag } from './kafka-consumer.js';
import { listHeaders, type KafkaRecord } from './kafka-record.js';
import type { TopicAbsence } from './kafkajs.js';
import type { Survey } from './partition.js';
import type { Stall } from './stall-guard.js';

/** Turns Kafka records into messages, and sets the invalid ones aside. Without KAFKA_BROKERS it does nothing. */
@Injectable()
export class KafkaIntake implements OnApplicationBootstrap, OnModuleDestroy {
  private consumer: KafkaConsumer | null = null;

  constructor(
    private readonly settings: Settings,
    private readonly commandBus: CommandBus,
    private readonly positions: SavedPositions,
    private readonly readiness: Readiness,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (this.settings.kafka === null) return;
    // kafkajs and the native codecs are loaded only by a process that uses them.
    const { KafkaConsumer } = await import('./kafka-consumer.js');
    const { groupId } = this.settings.kafka;
    const consumer = new KafkaConsumer(this.settings.kafka, this.log, this.clock, {
      openPositions: () => this.positions.open(groupId),
      record: (records) => this.record(records),
    });
    // The API and the dashboard work without Kafka, so a process that serves them should keep its traffic.
    this.readiness.register('kafka', () => consumer.problem(), { essential: !this.settings.roles.includes('api') });
    this.consumer = consumer;
    this.positions.onWentBack = () => consumer.startOver();
    consumer.start();
  }

  async onModuleDestroy(): Promise<void> {
    await this.consumer?.stop();
  }

  get stalls(): Stall[] {
    return this.consumer?.reports.stalls ?? [];
  }

  get isThrottled(): boolean {
    return this.consumer?.reports.isThrottled ?? false;
  }

  get lastSurvey(): Survey | null {
    return this.consumer?.lastSurvey ?? null;
  }

  get absentTopics(): [topic: string, reason: TopicAbsence][] {
    return [...(this.consumer?.absentTopics ?? [])];
  }

  /** The whole group's lag, asked of the brokers now. Never rejects: it is empty when they do not answer. */
  async lag(): Promise<PartitionLag[]> {
    return (await this.consumer?.lag()) ?? [];
  }

  /** Both commands are idempotent, so a failure between them is cured by running both again. */
  private async record(records: KafkaRecord[]): Promise<void> {
    const now = this.clock.now();
    const accountFrom = this.settings.kafkaAccountFrom;
    const messages = records.flatMap((record) => {
      const { topic, value, time, key, headers } = record;
      const context = {
        topic,
        time: isPlausibleTime(time) ? time : now,
        key,
        headers: () => listHeaders(headers),
        accountFrom,
      };
      const { validation, fields, tombstone } = readRecord(value, context);
      if (tombstone) return [];
      return { validation, fields, actor: 'kafka', source: record, traceparent: headers?.traceparent?.toString() };
    });
    const outcomes = await this.commandBus.execute(new RecordMessages(messages));
    const rejected = messages.flatMap(({ source, fields }, i): RejectedRecord[] => {
      const outcome = outcomes[i];
      if (outcome?.status !== 'rejected') return [];
      const { value: raw, headers, ...record } = source;
      return [{ ...record, raw, headers: listHeaders(headers), reason: describeFieldErrors(outcome.errors), fields }];
    });

    const [first] = rejected;
    const count = first ? await this.commandBus.execute(new SetAsideRecords(rejected)) : 0;
    if (!first || count === 0) return;
    const { topic, partition, offset } = first;
    const reason = lastingReason(first.reason);
    this.log.warn({ count, first: { topic, partition, offset, reason } }, 'invalid Kafka records were set aside');
  }
}
