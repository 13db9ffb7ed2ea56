import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Log, Metrics, RepeatFilter, Settings } from '#platform';
import type { OwnFault } from '#sender';

/** Other programs send through the proxy that these name, so an operator may well expect this one to. */
const USUAL_PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

const LOG_MESSAGES: Record<OwnFault['part'], string> = {
  proxy: 'the egress proxy fails',
  dns: 'the DNS resolver fails',
  resources: 'the host is short of resources',
};

/** Tells the operator when something on our side keeps requests from leaving as they should. */
@Injectable()
export class OwnFaults implements OnApplicationBootstrap {
  private readonly proxyFailures: Counter;
  private readonly hostFailures: Counter;
  private readonly repeats = { proxy: new RepeatFilter(), dns: new RepeatFilter(), resources: new RepeatFilter() };

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.proxyFailures = metrics.counter(
      'egress_proxy_failures_total',
      'Requests that failed because the egress proxy was down or refused us.',
    );
    this.hostFailures = metrics.counter(
      'host_failures_total',
      'Requests that failed because of our DNS resolver, or for lack of descriptors, memory or ports.',
      ['part'],
    );
    for (const part of ['dns', 'resources']) this.hostFailures.inc({ part }, 0);
  }

  onApplicationBootstrap(): void {
    const variable = USUAL_PROXY_VARIABLES.find((name) => process.env[name]?.trim());
    if (variable === undefined || this.settings.egressProxy !== null) return;
    this.log.warn(
      {},
      `${variable} is set, but webhooks do not use it and go out directly. Set EGRESS_PROXY to use a proxy`,
    );
  }

  /** Its requests are reported one by one, with a cause that customers may read. This is the whole one. */
  reportThread(error: Error): void {
    if (this.repeats.resources.isWorthLogging(error.message)) this.log.error({ err: error }, 'a sending thread failed');
  }

  report({ part }: OwnFault, cause: string): void {
    if (part === 'proxy') this.proxyFailures.inc();
    else this.hostFailures.inc({ part });
    if (this.repeats[part].isWorthLogging(cause)) this.log.error({ cause }, LOG_MESSAGES[part]);
  }
}
