import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import type { Counter, Histogram } from 'prom-client';
import { ALERTS_ACCOUNT } from '#accounts';
import { AttemptsRecorded, LATENCY_BOUNDS_MS } from '#deliveries';
import { Metrics } from '#platform';
import { ATTEMPT_ERRORS } from '#sender';

const DELAY_BOUNDS_SECONDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800];

@EventsHandler(AttemptsRecorded)
export class AttemptMetrics implements IEventHandler<AttemptsRecorded> {
  private readonly attempts: Counter;
  private readonly freeAttempts: Counter;
  private readonly failedDeliveries: Counter;
  private readonly failedAlertAttempts: Counter;
  private readonly duration: Histogram;
  private readonly delay: Histogram;

  constructor(metrics: Metrics) {
    this.attempts = metrics.counter('attempts_total', 'Attempts that this process recorded.', ['result']);
    for (const result of ['succeeded', 'abandoned', ...ATTEMPT_ERRORS]) this.attempts.inc({ result }, 0);
    this.freeAttempts = metrics.counter(
      'free_attempts_total',
      'Attempts that were made again at once: a kept connection was closing, a token got a 401, or TLS 1.2 was needed.',
    );
    this.failedDeliveries = metrics.counter('deliveries_failed_total', 'Deliveries that ran out of attempts.');
    this.failedAlertAttempts = metrics.counter('alert_attempts_failed_total', 'Failed attempts to ALERT_WEBHOOK_URL.');
    this.duration = metrics.histogram(
      'attempt_duration_seconds',
      'From the start of a request to its end.',
      LATENCY_BOUNDS_MS.map((ms) => ms / 1000),
    );
    this.delay = metrics.histogram(
      'first_attempt_delay_seconds',
      'From recording a delivery to the start of its first attempt.',
      DELAY_BOUNDS_SECONDS,
    );
  }

  handle({ attempts }: AttemptsRecorded): void {
    // A labelled counter is dear to find, so it is touched once a batch.
    const counts = new Map<string, number>();
    for (const { lease, result, before, after } of attempts) {
      if (result && after.lastWasFree) {
        this.freeAttempts.inc();
        continue;
      }
      const name = result ? (result.error ?? 'succeeded') : 'abandoned';
      counts.set(name, (counts.get(name) ?? 0) + 1);
      if (result) this.duration.observe(result.durationMs / 1000);
      if (after.attemptCount === 1) this.delay.observe(Math.max(0, +lease.startedAt - +after.createdAt) / 1000);
      if (after.status === 'failed' && before.status !== 'failed') this.failedDeliveries.inc();
      if (result?.error && after.accountId === ALERTS_ACCOUNT) this.failedAlertAttempts.inc();
    }
    for (const [result, count] of counts) this.attempts.inc({ result }, count);
  }
}
