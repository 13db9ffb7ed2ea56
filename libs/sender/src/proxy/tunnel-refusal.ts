import type { Failure } from '../failure.js';
import { proxyFault } from '../own-fault.js';
import type { ResponseHeaders } from '../response/response-head.js';

/** What it means that the proxy answered CONNECT with this status. */
export function tunnelRefusal(status: number, headers: ResponseHeaders): Failure {
  // Smokescreen denies an address with 407, which from any other proxy is about our credentials.
  const isDenied = status === 403 || (status === 407 && headers.has('x-smokescreen-error'));
  // Tinyproxy answers 401 to a wrong password.
  if (!isDenied && (status === 407 || status === 401)) return proxyFault(`rejects our credentials (${status})`);
  if (status === 429) return proxyFault('limits our requests (429)');
  return { ...refusalOfHost(status, isDenied), stoppedAt: 'connecting' };
}

/** These are the receiver's failures only if the proxy does reach other hosts. */
function refusalOfHost(status: number, isDenied: boolean): Failure {
  if (isDenied) {
    const message = `The egress proxy does not allow this address or port (${status}). Use a public https URL.`;
    return { error: 'blocked_address', message };
  }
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
  return { error: 'other', message: `The egress proxy answered ${status} for this host. Check the URL.` };
}
