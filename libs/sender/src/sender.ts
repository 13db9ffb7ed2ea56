import type { Resolver } from 'node:dns/promises';
import type { AddressPolicy } from './address-policy.js';
import type { AttemptResult } from './attempt-result.js';
import { ConnectionPool } from './connection-pool.js';
import { Exchange, type OutgoingRequest } from './exchange.js';
import { outcomeOf } from './kinds/outcome.js';
import { AccessTokens } from './oauth/access-tokens.js';
import type { TokenRequest } from './oauth/token-request.js';
import { blameOn, RESOLVER_FAULT } from './own-fault.js';
import { EgressProxy, type ProxyOptions } from './proxy/egress-proxy.js';
import { type Attempt, buildRequest, requestBytes } from './request-bytes.js';
import { type Lookup, NameResolver } from './resolve-name.js';
import { hideSecrets } from './response/hide-secrets.js';
import { secureContextOf } from './secure-context.js';
import { CERTIFICATE_NOT_ASKED_FOR } from './tls-failure.js';
import { TlsSessions } from './tls-sessions.js';

export type { Attempt };

const UNSENT: AttemptResult = {
  durationMs: 0,
  statusCode: null,
  error: 'other',
  errorMessage: null,
  responseBody: null,
  retryAfterMs: null,
};

export interface SenderOptions {
  policy: AddressPolicy;
  /** The deadline for a whole attempt: getting an access token, resolving, connecting, sending and the answer. */
  timeoutMs: number;
  userAgent: string;
  /** Every request goes through it, token requests too. */
  proxy?: ProxyOptions | null;
  /** Replaces DNS. Its answers are still judged by the policy. */
  lookup?: (hostname: string) => Promise<string[]>;
  /** Asks other name servers than the system's. */
  dns?: Resolver;
  /** Certificate authorities in PEM, trusted in place of Node's own and those of `NODE_EXTRA_CA_CERTS`. */
  ca?: string;
  /** Over all origins. The default is 1,024. */
  maxIdleConnections?: number;
}

/** Signs and POSTs attempts. It limits nothing and queues nothing: the caller decides how many are in flight. */
export class Sender {
  readonly #resolver: NameResolver;
  readonly #inFlight = new Set<Exchange>();
  readonly #pool: ConnectionPool;
  readonly #proxy: EgressProxy | null;
  #tokens: AccessTokens | undefined;

  constructor(private readonly options: SenderOptions) {
    this.#resolver = new NameResolver(options.dns);
    const { policy, proxy, timeoutMs, lookup: find, ca, maxIdleConnections = 1024 } = options;
    const lookup: Lookup = find ? async (hostname) => ({ found: await find(hostname) }) : this.#resolver.lookup;
    const secureContext = secureContextOf({ ca });
    this.#proxy = proxy ? new EgressProxy(proxy, secureContext, timeoutMs) : null;
    const network = { policy, lookup, secureContext, sessions: new TlsSessions(ca), proxy: this.#proxy };
    this.#pool = new ConnectionPool(network, maxIdleConnections);
  }

  get tokens(): AccessTokens {
    return (this.#tokens ??= new AccessTokens((request) => this.#exchange(request), this.options.userAgent));
  }

  /** Never rejects: a receiver's failure is a result. */
  send(attempt: Attempt): Promise<AttemptResult> {
    const { tokenRequest } = attempt.target;
    return tokenRequest ? this.#postWithToken(attempt, tokenRequest) : this.#post(attempt, null, performance.now());
  }

  /** Drops every socket. Attempts still in flight end as failed, so wait for them first to let them finish. */
  close(): Promise<void> {
    for (const exchange of this.#inFlight) {
      exchange.abort({ error: 'other', message: 'The sender was shut down before a response arrived.' });
    }
    this.#pool.closeIdle();
    this.#resolver.close();
    return Promise.resolve();
  }

  async #postWithToken(attempt: Attempt, tokenRequest: TokenRequest): Promise<AttemptResult> {
    const startedAt = performance.now();
    const answer = await this.tokens.get(tokenRequest, attempt, startedAt);
    if (!answer.ok) return { ...answer.failure, durationMs: Math.round(performance.now() - startedAt) };

    const result = await this.#post(attempt, answer.token, startedAt);
    if (result.statusCode !== 401 && result.statusCode !== 403) return result;
    this.tokens.refused(tokenRequest, answer, attempt);
    if (result.needsTls12) return result;
    const errorMessage = `The receiver answered ${result.statusCode} to the access token. Check the scope, the audience, the resource and the signing secret.`;
    return result.statusCode === 401 ? { ...result, errorMessage, tokenRefused: true } : { ...result, errorMessage };
  }

  async #post(attempt: Attempt, accessToken: string | null, startedAt: number): Promise<AttemptResult> {
    const built = buildRequest(attempt);
    if (!built.ok) return { ...UNSENT, errorMessage: built.reason };
    const { target, at, mayLeave, newConnection = false } = attempt;
    const request = target.signForAws ? await target.signForAws(built.request, at) : built.request;
    const bytes = requestBytes(request, target, this.options.userAgent, accessToken);
    const { peer } = target;
    const overTls12 = peer.needsTls12 || attempt.overTls12;
    const result = await this.#exchange({
      kind: 'webhook',
      peer,
      bytes,
      newConnection,
      startedAt,
      at,
      overTls12,
      mayLeave,
    });
    if (overTls12 && result.error === null) peer.needsTls12 = true;
    if (overTls12 && result.errorMessage?.includes('PROTOCOL_VERSION')) {
      peer.needsTls12 = false;
      result.errorMessage = `TLS 1.2 was refused. Before that: ${CERTIFICATE_NOT_ASKED_FOR.message}`;
    }
    const secrets = accessToken === null ? target.secrets : [accessToken, ...target.secrets];
    if (secrets.length > 0) result.responseBody = hideSecrets(result.responseBody, secrets);
    if (built.sentSha256) result.sentSha256 = built.sentSha256;
    return outcomeOf(target.kind, result);
  }

  #exchange(request: OutgoingRequest): Promise<AttemptResult> {
    return new Promise((resolve) => {
      const exchange = new Exchange(this.#pool, request, this.options.timeoutMs, (result) => {
        this.#inFlight.delete(exchange);
        resolve(result.error === null ? result : this.#assignBlame(result));
      });
      this.#inFlight.add(exchange);
    });
  }

  async #assignBlame(result: AttemptResult): Promise<AttemptResult> {
    // Idle connections hold descriptors, memory and ports that the requests which wait have a better use for.
    if (result.ownFault?.part === 'resources') this.#pool.closeIdle();
    if (result.stoppedAt !== 'resolving') return (await this.#proxy?.assignBlame(result)) ?? result;
    const isResolverSound = this.options.lookup !== undefined || (await this.#resolver.works());
    return isResolverSound ? result : blameOn(RESOLVER_FAULT, result);
  }
}
