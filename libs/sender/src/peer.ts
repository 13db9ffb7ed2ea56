import { randomUUID } from 'node:crypto';
import type { SecureContext, SecureVersion } from 'node:tls';
import type { ClientTls } from './client-tls.js';
import { secureContextOf } from './secure-context.js';

/** An origin, with the certificate to present to it and the authorities to trust for it. */
export class Peer {
  readonly isSecure: boolean;
  readonly presentsCertificate: boolean;
  /** The server has been seen to take the client certificate over TLS 1.2 only. */
  needsTls12 = false;
  readonly #usualContext: SecureContext | null;
  #tls12Context: SecureContext | undefined;

  constructor(
    readonly origin: string,
    readonly tls: ClientTls | null = null,
    /** Connections and TLS sessions are reused only under the same key. A peer with TLS settings shares its key with no other. */
    readonly poolKey: string = tls ? `${origin} ${randomUUID()}` : origin,
  ) {
    this.isSecure = origin.startsWith('https:');
    this.presentsCertificate = Boolean(tls?.certificate);
    this.#usualContext = tls && contextOf(tls);
  }

  /** Null for the sender's own, which has no certificate. */
  secureContext(overTls12: boolean): SecureContext | null {
    return this.tls && overTls12 ? (this.#tls12Context ??= contextOf(this.tls, 'TLSv1.2')) : this.#usualContext;
  }
}

function contextOf({ certificate, key, ca }: ClientTls, maxVersion?: SecureVersion): SecureContext {
  return secureContextOf({
    cert: certificate ?? undefined,
    key: key ?? undefined,
    ca: ca ?? undefined,
    // The authority that an endpoint names may be an intermediate one, given without its root.
    allowPartialTrustChain: ca !== null,
    maxVersion,
  });
}
