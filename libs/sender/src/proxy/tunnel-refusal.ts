import type { Failure } from '../failure.js';
import type { ResponseHeaders } from '../response/response-head.js';

/** A failure of the proxy itself. `what` completes "the egress proxy …", and is shown to customers: it names no host. */
export function proxyFault(what: string): Failure {
  return { error: 'other', message: `the egress proxy ${what}`, proxyFault: 'unsent' };
}

/**
 * Whose failure it is that the proxy answered CONNECT with this status. `hasTunnelled` says that it has opened a tunnel
 * before, so that EGRESS_PROXY does lead to a proxy.
 */
export function tunnelRefusal(status: number, headers: ResponseHeaders, hasTunnelled: boolean): Failure {
  // Smokescreen denies an address with 407, which from any other proxy is about our credentials.
  if (status === 403 || (status === 407 && headers.has('x-smokescreen-error'))) {
    const message = `The egress proxy does not allow this address or port (${status}). Use a public https URL.`;
    return { error: 'blocked_address', message };
  }
  // Tinyproxy answers 401 to a wrong password.
  if (status === 407 || status === 401) return proxyFault(`rejects our credentials (${status})`);
  if (status === 429) return proxyFault('limits our requests (429)');
  if (status === 504) {
    const message =
      'The egress proxy timed out connecting to the host (504). Check that no firewall drops the request.';
    return { error: 'timeout', message };
  }
  // For a host that cannot be reached, Tinyproxy answers 500 and Squid 503.
  if (status >= 500 && status !== 501) {
    const advice = 'Check its DNS records, and that the server listens on this port.';
    return { error: 'connection_refused', message: `The egress proxy could not reach the host (${status}). ${advice}` };
  }
  // A working proxy objects to this one host, which must not hold up the deliveries to all others.
  if (hasTunnelled)
    return { error: 'other', message: `The egress proxy answered ${status} for this host. Check the URL.` };
  return proxyFault(`answers ${status} to CONNECT`);
}
