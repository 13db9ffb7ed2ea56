import { getFips } from 'node:crypto';
import { createSecureContext, type SecureContext, type SecureContextOptions } from 'node:tls';

/**
 * Every group that OpenSSL 3.0 offers, with the cheapest first. Left to itself, Node 20 agrees on P-384, which triples
 * the cost of a handshake.
 */
const GROUPS = 'X25519:P-256:X448:P-384:P-521:ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192';
/** From 3.5, OpenSSL's own list begins with a post-quantum exchange. FIPS mode has no X25519. */
const KEEPS_OWN_GROUPS = getFips() === 1 || process.versions.openssl.localeCompare('3.5', 'en', { numeric: true }) >= 0;

export function secureContextOf(options: SecureContextOptions): SecureContext {
  return createSecureContext(KEEPS_OWN_GROUPS ? options : { ...options, ecdhCurve: GROUPS });
}
