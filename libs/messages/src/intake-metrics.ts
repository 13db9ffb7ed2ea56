import { Module } from '@nestjs/common';
import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { Counter } from 'prom-client';
import { Metrics } from '#platform';
import { MessagesRecorded } from './commands/record-messages.js';
import { RecordsSetAside } from './commands/set-aside-records.js';

const OUTCOMES = ['accepted', 'skipped', 'duplicate', 'rejected'] as const;

@EventsHandler(MessagesRecorded, RecordsSetAside)
class IntakeMetrics implements IEventHandler<MessagesRecorded | RecordsSetAside> {
  private readonly messages: Counter;

  constructor(metrics: Metrics) {
    this.messages = metrics.counter('messages_total', 'Messages that this process took in.', ['source', 'outcome']);
    for (const source of ['http', 'kafka']) for (const outcome of OUTCOMES) this.messages.inc({ source, outcome }, 0);
  }

  handle(notice: MessagesRecorded | RecordsSetAside): void {
    if (notice instanceof RecordsSetAside) {
      // A record that got as far as JSON was counted with its outcome.
      const unparsed = notice.records.filter(({ value }) => value === undefined);
      this.messages.inc({ source: 'kafka', outcome: 'rejected' }, unparsed.length);
      return;
    }
    const source = notice.messages[0]?.actor === 'kafka' ? 'kafka' : 'http';
    const counts = { accepted: 0, skipped: 0, duplicate: 0, rejected: 0 };
    for (const { status } of notice.outcomes) counts[status]++;
    for (const outcome of OUTCOMES) if (counts[outcome] > 0) this.messages.inc({ source, outcome }, counts[outcome]);
  }
}

@Module({ providers: [IntakeMetrics] })
export class IntakeMetricsModule {}
