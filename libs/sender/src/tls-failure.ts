import type { Failure, Stage } from './attempt-result.js';

export const NEEDS_HTTP1 = 'The server speaks only HTTP/2. Webhooks are sent over HTTP/1.1: enable that too.';
export const NEEDS_CERTIFICATE =
  "The server demands a client certificate, and none was sent. Save one in an endpoint's TLS settings.";
export const CERTIFICATE_REFUSED =
  'The server refused the client certificate. Check that it is in date, that it was saved with its intermediates, ' +
  'and that the server trusts its authority.';

/** Node cannot answer a request for its certificate after a TLS 1.3 handshake. Over TLS 1.2 it can. */
export const CERTIFICATE_NOT_ASKED_FOR: Failure = {
  error: 'http_status',
  message:
    'The receiver answered 403, and its TLS 1.3 handshake had not asked for the client certificate. A server that asks ' +
    'on one path only, as Apache can, must also allow TLS 1.2, or else ask in the handshake.',
  needsTls12: true,
};

const UNKNOWN_AUTHORITY =
  'The certificate is not from a trusted authority, or the server leaves out its intermediate certificates.';
const UNTRUSTED: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT:
    "The certificate is self-signed. Use one from a public authority, or save it as an endpoint's own authority.",
  SELF_SIGNED_CERT_IN_CHAIN: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNKNOWN_AUTHORITY,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNKNOWN_AUTHORITY,
  CERT_SIGNATURE_FAILURE: UNKNOWN_AUTHORITY,
};
const ADVICE: Record<string, string> = {
  CERT_HAS_EXPIRED: 'The certificate has expired. Renew it.',
  CERT_NOT_YET_VALID: 'The certificate is not valid yet.',
  ERR_TLS_CERT_ALTNAME_INVALID: 'The certificate is for another host name. Use one that names the host in the URL.',
  ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL: NEEDS_HTTP1,
};

/** Alerts that a server sends about the client's certificate: RFC 8446, section 6.2. */
const CERTIFICATE_ALERT = /_ALERT_(CERTIFICATE_[A-Z]+|(BAD|UNSUPPORTED)_CERTIFICATE|UNKNOWN_CA)$/;

export function tlsFailure(code: string, stage: Stage, presentsCertificate: boolean): Failure {
  if (isAboutClientCertificate(code, stage)) {
    return { error: 'tls', message: presentsCertificate ? CERTIFICATE_REFUSED : NEEDS_CERTIFICATE };
  }
  const distrust = UNTRUSTED[code];
  if (distrust !== undefined) return { error: 'tls', message: distrust, untrusted: true };
  const message = ADVICE[code] ?? `The TLS handshake failed (${code}). Check that the port serves TLS 1.2 or later.`;
  return { error: 'tls', message };
}

/** A TLS 1.2 server may say only `handshake_failure`, which before a cipher has been agreed means that there is none in common. */
function isAboutClientCertificate(code: string, stage: Stage): boolean {
  return CERTIFICATE_ALERT.test(code) || (code.endsWith('_ALERT_HANDSHAKE_FAILURE') && stage !== 'handshaking');
}
