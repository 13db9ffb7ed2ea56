import { HttpException, Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { errorMessage, InvalidInputError, Log, Metrics } from '#platform';

/** An overload refuses thousands of requests a second, all for the same cause. */
const LOG_EVERY_MS = 5000;

/** Shows, in the log and in a counter, each request whose messages were not recorded through no fault of its own. */
@Injectable()
export class PublishFailures {
  private readonly failures: Counter;
  private loggedAt = -Infinity;

  constructor(
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.failures = metrics.counter('publish_failures_total', 'Requests to publish that were answered 500 or 503.');
  }

  note(error: unknown): void {
    if (error instanceof InvalidInputError || error instanceof HttpException) return;
    this.failures.inc();
    if (performance.now() - this.loggedAt < LOG_EVERY_MS) return;
    this.loggedAt = performance.now();
    this.log.warn({ cause: errorMessage(error) }, 'published messages are not being recorded');
  }
}
