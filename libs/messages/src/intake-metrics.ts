import { Global, Injectable, Module } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { BUILT_IN_TYPES, isMisfit } from '#event-types';
import { Log, Metrics, RepeatFilter } from '#platform';
import type { Misfit } from './intake/admission.js';
import type { Outcome } from './intake/message-writer.js';

const OUTCOMES = ['accepted', 'skipped', 'duplicate', 'rejected'] as const;
const SOURCES = ['http', 'kafka', 'redrive'] as const;

@Injectable()
export class IntakeMetrics {
  private readonly messages: Counter;
  private readonly warned: Counter;
  private readonly misfits: Counter;
  private readonly repeats = new RepeatFilter();

  constructor(
    metrics: Metrics,
    private readonly log: Log,
  ) {
    this.messages = metrics.counter('messages_total', 'Messages that this process took in.', ['source', 'outcome']);
    for (const source of SOURCES) for (const outcome of OUTCOMES) this.messages.inc({ source, outcome }, 0);
    this.warned = metrics.counter('message_warnings_total', 'Messages whose ID or Timestamp was ignored.', ['source']);
    for (const source of SOURCES) this.warned.inc({ source }, 0);
    this.misfits = metrics.counter(
      'schema_misfits_total',
      'Messages that were recorded though they do not fit their schema.',
      ['event'],
    );
    for (const event of BUILT_IN_TYPES) this.misfits.inc({ event }, 0);
  }

  /** Call it after the commit. */
  count(source: (typeof SOURCES)[number], outcomes: readonly Outcome[], misfits: readonly Misfit[]): void {
    for (const misfit of misfits) {
      this.misfits.inc({ event: misfit.event });
      if (this.repeats.isWorthLogging('misfit')) this.log.warn({ ...misfit }, 'messages do not fit their schema');
    }
    const counts = { accepted: 0, skipped: 0, duplicate: 0, rejected: 0 };
    for (const outcome of outcomes) {
      counts[outcome.status]++;
      if ('warnings' in outcome && !outcome.warnings?.every(isMisfit)) this.warned.inc({ source });
    }
    for (const outcome of OUTCOMES) if (counts[outcome] > 0) this.messages.inc({ source, outcome }, counts[outcome]);
  }
}

/** Only a server has it. */
@Global()
@Module({ providers: [IntakeMetrics], exports: [IntakeMetrics] })
export class IntakeMetricsModule {}
