import { createSecureContext } from 'node:tls';
import type { AddressPolicy } from './address-policy.js';
import type { AttemptResult } from './attempt-result.js';
import { ConnectionPool } from './connection-pool.js';
import { Exchange } from './exchange.js';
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
  /** The deadline for a whole attempt: resolving, connecting, sending and the answer. */
  timeoutMs: number;
  userAgent: string;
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

  constructor(private readonly options: SenderOptions) {
    const { policy, lookup = this.#resolver.lookup, ca, maxIdleConnections = 1024 } = options;
    this.#pool = new ConnectionPool({ policy, lookup, secureContext: createSecureContext({ ca }) }, maxIdleConnections);
  }

  /** Never rejects: a receiver's failure is a result. */
  send(attempt: Attempt): Promise<AttemptResult> {
    const bytes = requestBytes(attempt, this.options.userAgent);
    if (bytes === null) return Promise.resolve({ ...UNSENDABLE });
    const request = { origin: attempt.target.url.origin, bytes, newConnection: attempt.newConnection ?? false };
    return new Promise((resolve) => {
      const exchange = new Exchange(this.#pool, request, this.options.timeoutMs, (result) => {
        this.#inFlight.delete(exchange);
        resolve(result);
      });
      this.#inFlight.add(exchange);
    });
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
}
