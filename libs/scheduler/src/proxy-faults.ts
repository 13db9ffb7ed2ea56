import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Log, Metrics, RepeatFilter, Settings } from '#platform';

/** Other programs send through the proxy that these name, so an operator may well expect this one to. */
const USUAL_PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

/** Tells the operator when requests do not leave through the egress proxy: it fails, or it was named in the wrong place. */
@Injectable()
export class ProxyFaults implements OnApplicationBootstrap {
  private readonly failures: Counter;
  private readonly repeats = new RepeatFilter();

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.failures = metrics.counter(
      'egress_proxy_failures_total',
      'Requests that failed because the egress proxy was down or refused us.',
    );
  }

  onApplicationBootstrap(): void {
    const variable = USUAL_PROXY_VARIABLES.find((name) => process.env[name]?.trim());
    if (variable === undefined || this.settings.egressProxy !== null) return;
    this.log.warn(
      {},
      `${variable} is set, but webhooks do not use it and go out directly. Set EGRESS_PROXY to use a proxy`,
    );
  }

  report(cause: string): void {
    this.failures.inc();
    if (this.repeats.isWorthLogging(cause)) this.log.error({ cause }, 'the egress proxy fails');
  }
}
