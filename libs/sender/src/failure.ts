import type { AttemptError } from './attempt-result.js';

/** How far a connection has come. `authenticating` is the part of the TLS handshake after a cipher has been agreed. */
export type Stage = 'resolving' | 'connecting' | 'handshaking' | 'authenticating' | 'connected';

/** Messages are built from fixed words and error codes alone: a library's message can quote what a receiver sent. */
export interface Failure {
  error: AttemptError;
  message: string;
}

export class BlockedAddressError extends Error {
  constructor(refusal: 'not_public' | 'needs_https') {
    super(
      refusal === 'needs_https'
        ? 'Plain http is not allowed to this address. Use an https URL.'
        : 'The host has a loopback, private or reserved address. Use a URL that is reachable from the internet.',
    );
  }
}

const WAITING_FOR: Record<Stage, string> = {
  resolving: "DNS gave no address for the host. Check the domain's name servers",
  connecting: 'no connection was made. Check that the server is up and that no firewall drops the request',
  handshaking: 'the TLS handshake had not finished. Check that the port serves https',
  authenticating: 'the TLS handshake had not finished. Check the logs of the server',
  connected: 'no response had arrived. Answer with a 2xx at once, and do the work afterwards',
};

const NEEDS_HTTP1 = 'The server speaks only HTTP/2. Webhooks are sent over HTTP/1.1: enable that too.';
const NEEDS_NO_CERTIFICATE =
  'The server demands a client certificate, and webhooks are sent without one. ' +
  'Turn mutual TLS off for this URL, and check the signature instead.';

const CONNECTION_RESET: Failure = {
  error: 'connection_reset',
  message: 'The connection was closed before a response arrived. Check the logs of the server and of any proxy.',
};

export const STALE_CONNECTION: Failure = {
  error: 'connection_reset',
  message: 'The connection, kept from an earlier request, was closed before a response arrived.',
};

export const UNREADABLE_RESPONSE: Record<'not_http' | 'http2', Failure> = {
  not_http: {
    error: 'invalid_response',
    message: 'The response had no final HTTP status line. Check that the port serves HTTP/1.1.',
  },
  http2: { error: 'invalid_response', message: NEEDS_HTTP1 },
};

const UNTRUSTED =
  'The certificate is not from a trusted authority, or the server leaves out its intermediate certificates.';
const TLS_ADVICE: Record<string, string> = {
  CERT_HAS_EXPIRED: 'The certificate has expired. Renew it.',
  CERT_NOT_YET_VALID: 'The certificate is not valid yet.',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'The certificate is self-signed. Use one from a public authority.',
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  ERR_TLS_CERT_ALTNAME_INVALID: 'The certificate is for another host name. Use one that names the host in the URL.',
  ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL: NEEDS_HTTP1,
};

export function statusFailure(statusCode: number, body: Buffer | null): Failure {
  let advice = 'Only a 2xx status counts as delivered.';
  if (statusCode >= 300 && statusCode < 400 && statusCode !== 304)
    advice = 'Redirects are not followed: give the final URL.';
  if (statusCode === 401 || statusCode === 403) advice = 'Check its signing secret and its access rules.';
  if (statusCode === 404 || statusCode === 405) advice = 'Check that the path is right and that it accepts POST.';
  if (statusCode === 505) advice = 'It refuses HTTP/1.1, as a server that speaks only HTTP/2 does. Enable HTTP/1.1.';
  // nginx finishes the handshake without a client certificate, and then refuses the request with these words.
  if (statusCode === 400 && body?.includes('No required SSL certificate was sent')) advice = NEEDS_NO_CERTIFICATE;
  return { error: 'http_status', message: `The receiver answered ${statusCode}. ${advice}` };
}

export function timeoutFailure(stage: Stage, timeoutMs: number): Failure {
  return { error: 'timeout', message: `After ${timeoutMs / 1000} s, ${WAITING_FOR[stage]}.` };
}

/** `cause` is null when the receiver closed the connection in good order. */
export function networkFailure(cause: unknown, stage: Stage): Failure {
  if (cause instanceof BlockedAddressError) return { error: 'blocked_address', message: cause.message };
  const code = errorCode(cause);

  if (stage === 'resolving') {
    return {
      error: 'dns',
      message: `The host name did not resolve (${code}). Check its spelling and its DNS records.`,
    };
  }
  if (code === 'ECONNREFUSED') {
    return {
      error: 'connection_refused',
      message: 'The connection was refused. Check that the server listens on this port.',
    };
  }
  if (code === 'ETIMEDOUT') {
    return { error: 'timeout', message: 'The connection timed out. Check that no firewall drops the request.' };
  }
  if (code === 'EHOSTUNREACH' || code === 'ENETUNREACH') {
    return { error: 'other', message: `There is no route to the host (${code}). Check its DNS records and firewall.` };
  }
  if (cause === null || code === 'ECONNRESET' || code === 'EPIPE') return CONNECTION_RESET;
  if (demandsCertificate(code, stage)) return { error: 'tls', message: NEEDS_NO_CERTIFICATE };
  if (stage === 'handshaking' || stage === 'authenticating' || code.startsWith('ERR_SSL_')) {
    const advice =
      TLS_ADVICE[code] ?? `The TLS handshake failed (${code}). Check that the port serves TLS 1.2 or later.`;
    return { error: 'tls', message: advice };
  }
  return { error: 'other', message: `The request could not be sent (${code}).` };
}

/**
 * TLS 1.3 has an alert for a missing client certificate. In TLS 1.2 a server says `bad_certificate`, or
 * `handshake_failure`, which before a cipher has been agreed means that there is none in common.
 */
function demandsCertificate(code: string, stage: Stage): boolean {
  if (code.endsWith('_ALERT_CERTIFICATE_REQUIRED') || code.endsWith('_ALERT_BAD_CERTIFICATE')) return true;
  return code.endsWith('_ALERT_HANDSHAKE_FAILURE') && stage !== 'handshaking';
}

function errorCode(cause: unknown): string {
  if (cause instanceof AggregateError) {
    // One error for each address of the host. A refusal says more than "no route" to its IPv6 address.
    const codes = cause.errors.map(errorCode);
    return codes.find((code) => code === 'ECONNREFUSED') ?? codes[0] ?? 'UNKNOWN';
  }
  return cause instanceof Error && 'code' in cause && typeof cause.code === 'string' ? cause.code : 'UNKNOWN';
}
