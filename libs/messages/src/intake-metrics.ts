import { Module } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { Counter } from 'prom-client';
import { Metrics } from '#platform';
import { MessagesRecorded } from './commands/record-messages.js';

const OUTCOMES = ['accepted', 'skipped', 'duplicate', 'rejected'] as const;
const SOURCES = ['http', 'kafka', 'redrive'] as const;

@EventsHandler(MessagesRecorded)
class IntakeMetrics implements IEventHandler<MessagesRecorded> {
  private readonly messages: Counter;
  private readonly warned: Counter;

  constructor(metrics: Metrics) {
    this.messages = metrics.counter('messages_total', 'Messages that this process took in.', ['source', 'outcome']);
    for (const source of SOURCES) for (const outcome of OUTCOMES) this.messages.inc({ source, outcome }, 0);
    this.warned = metrics.counter('message_warnings_total', 'Messages whose ID or Timestamp was ignored.', ['source']);
    for (const source of SOURCES) this.warned.inc({ source }, 0);
  }

  handle({ source, outcomes }: MessagesRecorded): void {
    const counts = { accepted: 0, skipped: 0, duplicate: 0, rejected: 0 };
    for (const outcome of outcomes) {
      counts[outcome.status]++;
      if ('warnings' in outcome) this.warned.inc({ source });
    }
    for (const outcome of OUTCOMES) if (counts[outcome] > 0) this.messages.inc({ source, outcome }, counts[outcome]);
  }
}

@Module({ providers: [IntakeMetrics] })
export class IntakeMetricsModule {}
