import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { UnavailableError } from './errors.js';
import { Log } from './log.js';
import { Readiness } from './readiness.js';

/** Beyond the readiness checks' own deadline, and well within a scrape's usual 10 s. */
const SAMPLE_DEADLINE_MS = 4000;
/** Anyone may ask, so sources are read no more often than this. */
const FRESH_FOR_MS = 1000;
/** Node's default of 10 ms would keep waking an idle process. */
const EVENT_LOOP_PROBE_MS = 100;

export type Reading = [gauge: Gauge, value: number, labels?: Record<string, string | number>];

/** This process's metrics. No label may hold an account, a URL or a job: METRICS_PORT serves them without a key. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly sources: (() => Promise<Reading[]>)[] = [];
  private shown: Reading[] = [];
  private sampling: Promise<void> | null = null;
  private sampledAt = -Infinity;

  constructor(
    private readonly log: Log,
    readiness: Readiness,
  ) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: EVENT_LOOP_PROBE_MS });
    const up = this.gauge('dependency_up', 'Whether a part that this process needs works.', ['part']);
    this.sample(async () =>
      (await readiness.problems()).map(({ part, problem }) => [up, Number(problem === null), { part }]),
    );
    new Counter({
      name: 'pdfrelay_log_lines_dropped_total',
      help: 'Log lines that were dropped because their reader fell behind.',
      registers: [this.registry],
      collect() {
        this.reset();
        this.inc(log.droppedLines);
      },
    });
  }

  counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name: `pdfrelay_${name}`, help, labelNames, registers: [this.registry] });
  }

  histogram(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ name: `pdfrelay_${name}`, help, buckets, registers: [this.registry] });
  }

  /** It has a value only while a source gives one. */
  gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    const gauge = new Gauge({ name: `pdfrelay_${name}`, help, labelNames, registers: [this.registry] });
    gauge.remove({});
    return gauge;
  }

  /** `source` is read when someone scrapes. If it fails or hangs its gauges are left out, never shown stale. */
  sample(source: () => Promise<Reading[]>): void {
    this.sources.push(source);
  }

  async text(): Promise<string> {
    if (performance.now() - this.sampledAt > FRESH_FOR_MS) await (this.sampling ??= this.sampleAll());
    return this.registry.metrics();
  }

  private async sampleAll(): Promise<void> {
    const readings = await Promise.all(this.sources.map((source) => this.read(source)));
    for (const [gauge, , labels = {}] of this.shown) gauge.remove(labels);
    this.shown = readings.flat();
    for (const [gauge, value, labels = {}] of this.shown) gauge.set(labels, value);
    this.sampledAt = performance.now();
    this.sampling = null;
  }

  private async read(source: () => Promise<Reading[]>): Promise<Reading[]> {
    try {
      return await Promise.race([source(), sleep(SAMPLE_DEADLINE_MS, [], { ref: false })]);
    } catch (error) {
      if (!(error instanceof UnavailableError)) this.log.error({ err: error }, 'a metric cannot be read');
      return [];
    }
  }
}
