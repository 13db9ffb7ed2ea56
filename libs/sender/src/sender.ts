import { createSecureContext } from 'node:tls';
import type { AddressPolicy } from './address-policy.js';
import type { AttemptResult } from './attempt-result.js';
import { ConnectionPool } from './connection-pool.js';
import { Exchange } from './exchange.js';
import { type Lookup, NameResolver } from './resolve-name.js';
import type { Signer } from './sign.js';
import type { Target } from './target.js';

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

export interface Attempt {
  target: Target;
  signer: Signer;
  deliveryId: string;
  messageId: string;
  event: string;
  /** Counts from 1. */
  number: number;
  body: Buffer;
  at: Date;
  /** Opens a connection even if an idle one is at hand, so that the result cannot be `staleConnection`. */
  newConnection?: boolean;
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
    const { target, body } = attempt;
    const request = {
      origin: target.url.origin,
      path: target.path,
      method: 'POST',
      headers: this.#headers(attempt),
      body,
      newConnection: attempt.newConnection,
    };
    return new Promise((resolve) => {
      const exchange = new Exchange(this.#pool, request, this.options.timeoutMs, (result) => {
        this.#inFlight.delete(exchange);
        resolve(result);
      });
      this.#inFlight.add(exchange);
      exchange.start();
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

  #headers({ target, signer, deliveryId, messageId, event, number, body, at }: Attempt): string[] {
    const timestamp = String(Math.floor(at.getTime() / 1000));
    // prettier-ignore
    return [
      'Content-Type', 'application/json',
      'User-Agent', this.options.userAgent,
      'X-PdfRelay-Signature', signer.pdfRelaySignature(body),
      'X-PdfRelay-Event', event,
      'X-PdfRelay-Message', messageId,
      'X-PdfRelay-Attempt', String(number),
      'webhook-id', deliveryId,
      'webhook-timestamp', timestamp,
      'webhook-signature', signer.standardSignature(deliveryId, timestamp, body),
      ...target.headers,
    ];
  }
}
