import type { Resolver } from 'node:dns/promises';
import { LinkedList } from '#platform/pure';
import type { AddressPolicy } from './address-policy.js';
import type { AttemptResult } from './attempt-result.js';
import { ConnectionPool } from './connection-pool.js';
import { Exchange, type ExchangeContext, type OutgoingRequest } from './exchange.js';
import { SHUT_DOWN } from './failure.js';
import { blameOn, RESOLVER_FAULT } from './own-fault.js';
import type { Peer } from './peer.js';
import { EgressProxy, type ProxyOptions } from './proxy/egress-proxy.js';
import { RateGates } from './rate-gates.js';
import { type Lookup, NameResolver } from './resolve-name.js';
import { secureContextOf } from './secure-context.js';
import { TlsSessions } from './tls-sessions.js';

export const USUAL_MAX_IDLE = 1400;

export interface TransportOptions {
  policy: AddressPolicy;
  /** The deadline for a whole attempt: getting an access token, resolving, connecting, sending and the answer. */
  timeoutMs: number;
  /** Every request goes through it, token requests too. */
  proxy?: ProxyOptions | null;
  /** Replaces DNS. Its answers are still judged by the policy. */
  lookup?: (hostname: string) => Promise<string[]>;
  /** Asks other name servers than the system's. */
  dns?: Resolver;
  /** Certificate authorities in PEM, trusted in place of Node's own and those of `NODE_EXTRA_CA_CERTS`. */
  ca?: string;
  /** Over all origins. */
  maxIdleConnections?: number;
}

/** Takes requests to their peers. */
export interface Transport {
  /** Never rejects. */
  exchange(request: OutgoingRequest): Promise<AttemptResult>;
  /** Drops every socket. Requests still in flight end as failed. */
  close(): Promise<void>;
}

/** All that has to do with the network, on the thread that makes it: names, addresses, the proxy, TLS and connections. */
export class LocalTransport implements Transport {
  readonly #resolver: NameResolver;
  readonly #proxy: EgressProxy | null;
  readonly #context: ExchangeContext;
  readonly #inFlight = new LinkedList<Exchange>();

  constructor(private readonly options: TransportOptions) {
    this.#resolver = new NameResolver(options.dns);
    const { policy, proxy, timeoutMs, lookup: find, ca, maxIdleConnections = USUAL_MAX_IDLE } = options;
    const lookup: Lookup = find ? async (hostname) => ({ found: await find(hostname) }) : this.#resolver.lookup;
    const secureContext = secureContextOf({ ca });
    this.#proxy = proxy ? new EgressProxy(proxy, secureContext, timeoutMs) : null;
    const network = { policy, lookup, secureContext, sessions: new TlsSessions(ca), proxy: this.#proxy };
    this.#context = { pool: new ConnectionPool(network, maxIdleConnections), rateGates: new RateGates(), timeoutMs };
  }

  exchange(request: OutgoingRequest): Promise<AttemptResult> {
    return new Promise((resolve) => {
      const inFlight = this.#inFlight.add(
        new Exchange(this.#context, request, (result) => {
          inFlight.leave();
          resolve(result.error === null ? result : this.#assignBlame(result));
        }),
      );
    });
  }

  keepsConnectionTo(peer: Peer): boolean {
    return this.#context.pool.hasIdle(peer);
  }

  close(): Promise<void> {
    for (const exchange of this.#inFlight.toArray()) exchange.abort(SHUT_DOWN);
    this.#context.pool.closeIdle();
    this.#resolver.close();
    return Promise.resolve();
  }

  async #assignBlame(result: AttemptResult): Promise<AttemptResult> {
    // Idle connections hold descriptors, memory and ports that the requests which wait have a better use for.
    if (result.ownFault?.part === 'resources') this.#context.pool.closeIdle();
    if (result.stoppedAt !== 'resolving') return (await this.#proxy?.assignBlame(result)) ?? result;
    const isResolverSound = this.options.lookup !== undefined || (await this.#resolver.works());
    return isResolverSound ? result : blameOn(RESOLVER_FAULT, result);
  }
}
