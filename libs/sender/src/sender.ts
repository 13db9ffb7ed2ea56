import { createSecureContext } from 'node:tls';
import type { AddressPolicy } from './address-policy.js';
import type { AttemptResult } from './attempt-result.js';
import { ConnectionPool } from './connection-pool.js';
import { Exchange, type OutgoingRequest } from './exchange.js';
import { AccessTokens } from './oauth/access-tokens.js';
import { hideSecrets } from './oauth/hide-secrets.js';
import type { TokenRequest } from './oauth/token-request.js';
import { EgressProxy, type ProxyOptions } from './proxy/egress-proxy.js';
import { type Attempt, requestBytes } from './request-bytes.js';
import { type Lookup, NameResolver } from './resolve-name.js';

export type { Attempt };

const UNSENDABLE: AttemptResult = {
  durationMs: 0,
  statusCode: null,
  error: 'other',
  errorMessage: "The request was not sent, because one of its headers is not valid. Save the endpoint's headers again.",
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
  lookup?: Lookup;
  /** Certificate authorities in PEM, trusted in place of Node's own and those of `NODE_EXTRA_CA_CERTS`. */
  ca?: string;
  /** Over all origins. The default is 1,024. */
  maxIdleConnections?: number;
}

/** Signs and POSTs attempts. It limits nothing and queues nothing: the caller decides how many are in flight. */
export class Sender {
  readonly #resolver = new NameResolver();
  readonly #inFlight = new Set<Exchange>();
  readonly #pool: ConnectionPool;
  readonly #proxy: EgressProxy | null;
  #tokens: AccessTokens | undefined;

  constructor(private readonly options: SenderOptions) {
    const { policy, proxy, timeoutMs, lookup = this.#resolver.lookup, ca, maxIdleConnections = 1024 } = options;
    const secureContext = createSecureContext({ ca });
    this.#proxy = proxy ? new EgressProxy(proxy, secureContext, timeoutMs) : null;
    this.#pool = new ConnectionPool({ policy, lookup, secureContext, proxy: this.#proxy }, maxIdleConnections);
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
    this.#pool.close();
    this.#resolver.close();
    return Promise.resolve();
  }

  async #postWithToken(attempt: Attempt, tokenRequest: TokenRequest): Promise<AttemptResult> {
    const startedAt = performance.now();
    this.#tokens ??= new AccessTokens((request) => this.#exchange(request), this.options.userAgent);
    const answer = await this.#tokens.get(tokenRequest, attempt, startedAt);
    if (!answer.ok) return { ...answer.failure, durationMs: Math.round(performance.now() - startedAt) };

    const result = await this.#post(attempt, answer.token, startedAt);
    result.responseBody = hideSecrets(result.responseBody, [answer.token]);
    if (result.statusCode !== 401) return result;
    this.#tokens.refused(tokenRequest, answer, attempt);
    const errorMessage =
      'The receiver answered 401 to the access token. Check the scope, the audience and the signing secret.';
    return { ...result, errorMessage, tokenRefused: true };
  }

  #post(attempt: Attempt, accessToken: string | null, startedAt: number): Promise<AttemptResult> {
    const bytes = requestBytes(attempt, this.options.userAgent, accessToken);
    if (bytes === null) return Promise.resolve({ ...UNSENDABLE });
    const { target, newConnection = false } = attempt;
    return this.#exchange({ kind: 'webhook', peer: target.peer, bytes, newConnection, startedAt });
  }

  #exchange(request: OutgoingRequest): Promise<AttemptResult> {
    return new Promise((resolve) => {
      const exchange = new Exchange(this.#pool, request, this.options.timeoutMs, (result) => {
        this.#inFlight.delete(exchange);
        resolve(this.#proxy?.assignBlame(result) ?? result);
      });
      this.#inFlight.add(exchange);
    });
  }
}
