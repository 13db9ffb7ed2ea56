import type { Failure, Stage } from './attempt-result.js';
import { shortageIn } from './own-fault.js';
import { CERTIFICATE_REFUSED, NEEDS_CERTIFICATE, NEEDS_HTTP1, tlsFailure } from './tls-failure.js';

export type { Failure, Stage };

/** Ends a connection for a cause that is already in words. */
export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export class BlockedAddressError extends FailureError {
  constructor(refusal: 'not_public' | 'needs_https') {
    const message =
      refusal === 'needs_https'
        ? 'Plain http is not allowed to this address. Use an https URL.'
        : 'The host has a loopback, private or reserved address. Use a URL that is reachable from the internet.';
    super({ error: 'blocked_address', message });
  }
}

export const REDIRECT_ADVICE = "Redirects are not followed: give the final URL. See the response's Location.";

/** The resolver's word that a name has no address, or is no name. Any other error may be the resolver's own. */
export const NO_SUCH_NAME = new Set(['ENOTFOUND', 'ENODATA', 'EBADNAME']);

const WAITING_FOR: Record<Stage, string> = {
  resolving: "DNS gave no address for the host. Check the domain's name servers",
  connecting: 'no connection was made. Check that the server is up and that no firewall drops the request',
  handshaking: 'the TLS handshake had not finished. Check that the port serves https',
  authenticating: 'the TLS handshake had not finished. Check the logs of the server',
  connected: 'no response had arrived. Answer with a 2xx at once, and do the work afterwards',
};

export const STALE_CONNECTION: Failure = {
  error: 'connection_reset',
  message: 'The connection, kept from an earlier request, was closed before a response arrived.',
  staleConnection: true,
};

export const IDLE_TIMEOUT: Failure = {
  error: 'http_status',
  message: 'The receiver answered 408 as it closed a connection that was kept from an earlier request.',
  staleConnection: true,
};

export const SHUT_DOWN: Failure = { error: 'other', message: 'The sender was shut down before a response arrived.' };

export const DEFERRED: Failure = { error: 'other', message: 'The request was not sent yet.', deferred: true };

export const UNREADABLE_RESPONSE: Record<'not_http' | 'http2', Failure> = {
  not_http: {
    error: 'invalid_response',
    message: 'The response had no final HTTP status line. Check that the port serves HTTP/1.1.',
  },
  http2: { error: 'invalid_response', message: NEEDS_HTTP1 },
};

export function isRedirect(statusCode: number): boolean {
  return statusCode >= 300 && statusCode < 400 && statusCode !== 304;
}

export function statusFailure(statusCode: number, body: Buffer | null): Failure {
  let advice = 'Only a 2xx status counts as delivered.';
  if (isRedirect(statusCode)) advice = REDIRECT_ADVICE;
  if (statusCode === 401 || statusCode === 403) advice = 'Check its signing secret and its access rules.';
  if (statusCode === 404 || statusCode === 405) advice = 'Check that the path is right and that it accepts POST.';
  if (statusCode === 505) advice = 'It refuses HTTP/1.1, as a server that speaks only HTTP/2 does. Enable HTTP/1.1.';
  // nginx finishes the handshake whatever the client presents, and then refuses the request with these words.
  if (statusCode === 400 && body?.includes('No required SSL certificate was sent')) advice = NEEDS_CERTIFICATE;
  if (statusCode === 400 && body?.includes('The SSL certificate error')) advice = CERTIFICATE_REFUSED;
  // Apache's words when one path needs a certificate, and the client has none to give after the handshake.
  if (statusCode === 403 && body?.includes('Post-Handshake Authentication')) advice = NEEDS_CERTIFICATE;
  return { error: 'http_status', message: `The receiver answered ${statusCode}. ${advice}` };
}

export function timeoutFailure(stage: Stage, timeoutMs: number): Failure {
  const failure: Failure = { error: 'timeout', message: `After ${timeoutMs / 1000} s, ${WAITING_FOR[stage]}.` };
  return stage === 'resolving' || stage === 'connecting' ? { ...failure, stoppedAt: stage } : failure;
}

/** `cause` is null when the receiver closed the connection in good order. */
export function networkFailure(cause: unknown, stage: Stage, presentsCertificate: boolean): Failure {
  const known = failureInWords(cause, stage);
  if (known) return known;
  const code = errorCode(cause);

  if (stage === 'resolving') {
    return {
      error: 'dns',
      message: `The host name did not resolve (${code}). Check its spelling and its DNS records.`,
      ...(!NO_SUCH_NAME.has(code) && { stoppedAt: stage }),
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
  if (cause === null || code === 'ECONNRESET' || code === 'EPIPE') {
    // Some servers refuse a client certificate by hanging up, with no TLS alert.
    const advice = presentsCertificate ? ' It may not accept the client certificate.' : '';
    const message = `The connection was closed before a response arrived. Check the logs of the server and of any proxy.${advice}`;
    return { error: 'connection_reset', message };
  }
  if (stage === 'handshaking' || stage === 'authenticating' || code.startsWith('ERR_SSL_')) {
    return tlsFailure(code, stage, presentsCertificate);
  }
  return { error: 'other', message: `The request could not be sent (${code}).` };
}

/** Of the tries at a host's addresses, a fault of ours counts first, and an address that is blocked last. */
function failureInWords(cause: unknown, stage: Stage): Failure | undefined {
  const causes: unknown[] = cause instanceof AggregateError ? cause.errors : [cause];
  const failures = causes.flatMap((each): Failure | [] =>
    each instanceof FailureError ? each.failure : (shortageIn(each, stage === 'connected') ?? []),
  );
  return (
    failures.find(({ ownFault }) => ownFault) ??
    failures.find(({ error }) => error !== 'blocked_address') ??
    failures[0]
  );
}

export function errorCode(cause: unknown): string {
  if (cause instanceof AggregateError) {
    // One error for each address of the host. A refusal says more than "no route" to its IPv6 address.
    const codes = cause.errors.map(errorCode);
    return codes.find((code) => code === 'ECONNREFUSED') ?? codes[0] ?? 'UNKNOWN';
  }
  return cause instanceof Error && 'code' in cause && typeof cause.code === 'string' ? cause.code : 'UNKNOWN';
}
