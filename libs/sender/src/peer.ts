import { randomUUID } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';
import type { ClientTls } from './client-tls.js';

/** An origin, with the certificate to present to it and the authorities to trust for it. */
export class Peer {
  /**
   * Connections are reused only under the same key, and a peer with TLS settings shares its key with no other. TLS
   * sessions are never resumed, so nothing else passes from one connection to the next.
   */
  readonly poolKey: string;
  /** Null for the sender's own, which has no certificate. */
  readonly secureContext: SecureContext | null;
  readonly presentsCertificate: boolean;

  constructor(
    readonly origin: string,
    tls: ClientTls | null = null,
  ) {
    this.poolKey = tls ? `${origin} ${randomUUID()}` : origin;
    this.presentsCertificate = Boolean(tls?.certificate);
    this.secureContext =
      tls &&
      createSecureContext({
        cert: tls.certificate ?? undefined,
        key: tls.key ?? undefined,
        ca: tls.ca ?? undefined,
        // The authority that an endpoint names may be an intermediate one, given without its root.
        allowPartialTrustChain: tls.ca !== null,
      });
  }
}
