// The only use of what OpenSSL does not document. It applies to 3.0 alone, which Node 20 has and whose format is final.

const IS_OPENSSL_3_0 = process.versions.openssl.startsWith('3.0.');
const SEQUENCE = 0x30;
/** The field `peer` of a stored session, in OpenSSL's ssl/ssl_asn1.c. */
const PEER_CERTIFICATE = 0xa3;

/** Where the content of the DER element at `at` begins and ends. */
function contentOf(der: Buffer, at: number): { start: number; end: number } {
  const length = der.readUInt8(at + 1);
  const lengthBytes = length < 0x80 ? 0 : length - 0x80;
  const start = at + 2 + lengthBytes;
  return { start, end: start + (lengthBytes === 0 ? length : der.readUIntBE(at + 2, lengthBytes)) };
}

/**
 * A TLS 1.3 session without the server's certificate. Resuming does not look at it, but OpenSSL 3.0 parses it for each
 * connection, which takes as long as the rest of the handshake. A server that does not resume is checked in full.
 */
export function withoutCertificate(session: Buffer): Buffer {
  if (!IS_OPENSSL_3_0 || session[0] !== SEQUENCE) return session;
  const fields: Buffer[] = [];
  for (let at = contentOf(session, 0).start; at < session.length; at = contentOf(session, at).end) {
    if (session[at] !== PEER_CERTIFICATE) fields.push(session.subarray(at, contentOf(session, at).end));
  }
  const lighter = Buffer.concat([Buffer.of(SEQUENCE, 0x84, 0, 0, 0, 0), ...fields]);
  lighter.writeUInt32BE(lighter.length - 6, 2);
  return lighter;
}
