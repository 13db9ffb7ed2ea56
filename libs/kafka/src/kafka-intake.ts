import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { TypeCache, type MessageTypes } from '#event-types';
import {
  isPlausibleTime,
  lastingReason,
  readRecord,
  RecordMessages,
  SchemaRegistry,
  type RecordReading,
  type Validation,
} from '#messages';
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
    private readonly types: TypeCache,
    private readonly registry: SchemaRegistry,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    if (this.settings.kafka === null) return;
    // kafkajs and the native codecs are loaded only by a process that uses them.
    const { KafkaConsumer } = await import('./kafka-consumer.js');
    const { groupId } = this.settings.kafka;
    const consumer = new KafkaConsumer(this.settings.kafka, this.log, this.clock, {
      openPositions: () => this.positions.open(groupId),
      record: (records) => this.record(records),
      decode: this.registry.isSet ? (records) => this.decode(records) : undefined,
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

  private async decode(records: KafkaRecord[]): Promise<KafkaRecord[]> {
    const decoded: KafkaRecord[] = [];
    for (const record of records) decoded.push({ ...record, ...(await this.registry.decode(record)) });
    return decoded;
  }

  /** Both commands are idempotent, so a failure between them is cured by running both again. */
  private async record(records: KafkaRecord[]): Promise<void> {
    const now = this.clock.now();
    const accountFrom = this.settings.kafkaAccountFrom;
    const read = ({ topic, value, time, key, headers, undecodable }: KafkaRecord, types: MessageTypes): RecordReading =>
      readRecord(value, {
        topic,
        time: isPlausibleTime(time) ? time : now,
        key,
        headers: () => listHeaders(headers),
        accountFrom,
        types,
        undecodable,
      });
    const by = await this.types.assumed();
    const messages = records.flatMap((source) => {
      const { validation, fields, tombstone } = read(source, by);
      if (tombstone) return [];
      return { validation, fields, actor: 'kafka', source, traceparent: source.headers?.traceparent?.toString() };
    });
    const again = (i: number, types: MessageTypes): Validation => {
      const message = messages[i];
      if (!message) throw new Error('there is no such message to judge again');
      return Object.assign(message, read(message.source, types)).validation;
    };
    const outcomes = await this.commandBus.execute(new RecordMessages(messages, { by, again }));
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
