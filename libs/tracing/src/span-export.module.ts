import { Module, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Log, Metrics, RepeatFilter } from '#platform';
import type { Sdk } from './sdk.js';
import { Tracing } from './tracing.js';

/** Sends this process's spans to a collector. One that is down costs spans, and never a message. */
@Module({})
export class SpanExportModule implements OnModuleInit, OnApplicationShutdown {
  private sdk: Sdk | undefined;

  constructor(
    private readonly tracing: Tracing,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    const problems = this.metrics.counter('tracing_problems_total', 'Times that spans could not be exported.');
    const repeats = new RepeatFilter();
    const { startSdk } = await import('./sdk.js');
    this.sdk = startSdk((cause) => {
      problems.inc();
      if (repeats.isWorthLogging(cause)) this.log.warn({ cause }, 'spans are not exported');
    });
    this.tracing.exportThrough(this.sdk.beginSpan);
  }

  /** The last hook, so the spans of the attempts that were in flight at the stop are sent too. */
  async onApplicationShutdown(): Promise<void> {
    await this.sdk?.stop();
  }
}
