import { getFips } from 'node:crypto';
import { createSecureContext, DEFAULT_CIPHERS, type SecureContext, type SecureContextOptions } from 'node:tls';

/** Every group that OpenSSL 3.0 offers, with the cheapest first. */
const CLASSICAL_GROUPS = 'X25519:P-256:X448:P-384:P-521:ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192';
const HAS_POST_QUANTUM = process.versions.openssl.localeCompare('3.5', 'en', { numeric: true }) >= 0;

/** Browsers' first choice too. Its handshake hashes with SHA-256, which processors have instructions for. */
const QUICKEST_CIPHER = 'TLS_AES_128_GCM_SHA256';

/** Node's own list, or the operator's, in another order. */
function contextOf(options: SecureContextOptions): SecureContext {
  const ciphers = DEFAULT_CIPHERS.split(':').sort(
    (a, b) => Number(b === QUICKEST_CIPHER) - Number(a === QUICKEST_CIPHER),
  );
  return createSecureContext({ ...options, ciphers: ciphers.join(':') });
}

/** Spares the making of a post-quantum key. FIPS mode has no X25519, and keeps its own groups. */
export function classicalContextOf(options: SecureContextOptions): SecureContext {
  return contextOf(getFips() === 1 ? options : { ...options, ecdhCurve: CLASSICAL_GROUPS });
}

/** Left to itself, Node 20 agrees on P-384, which triples the cost of a handshake. */
export function secureContextOf(options: SecureContextOptions): SecureContext {
  return HAS_POST_QUANTUM ? contextOf(options) : classicalContextOf(options);
}
