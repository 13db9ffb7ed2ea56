import { createPrivateKey, X509Certificate, type KeyObject } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { errorMessage, invalidField, InvalidInputError } from '#platform/pure';
import type { ClientTls } from '#sender';
import type { NewTls } from './credentials.dto.js';
import { findPemBlocks, type PemBlock } from './pem.js';

const DAMAGED = 'is cut short or damaged: paste it again, from its BEGIN line to its END line';

/**
 * Refuses what could only fail when it is used, and gives the rest as tidy PEM; null if nothing was given. Each field
 * keeps only the blocks of its own kind, so one file that holds a key and its chain may be pasted into both.
 */
export function readTls({ client_certificate, client_key, ca }: NewTls): ClientTls | null {
  const [certificateText, keyText, caText] = [client_certificate?.trim(), client_key?.trim(), ca?.trim()];
  if (certificateText && !keyText) throw refusal('client_key', 'is required with client_certificate');
  if (keyText && !certificateText) throw refusal('client_certificate', 'is required with client_key');
  const client = certificateText && keyText ? readClient(certificateText, keyText) : null;
  const authorities = caText ? readAuthorities(caText) : null;
  return client || authorities ? { certificate: null, key: null, ...client, ca: authorities } : null;
}

function readClient(certificateText: string, keyText: string): { certificate: string; key: string } {
  const chain = readCertificates('client_certificate', certificateText);
  const key = readKey(keyText);
  const own = chain.find((certificate) => certificate.checkPrivateKey(key));
  if (!own) throw refusal('client_key', 'does not match client_certificate: it is the key of another certificate');

  // TLS sends the client's own certificate first, wherever it stood in the pasted chain.
  const client = { cert: joinPem([own, ...chain]), key: key.export({ type: 'pkcs8', format: 'pem' }).toString() };
  try {
    createSecureContext(client);
  } catch (error) {
    throw refusal('client_certificate', `cannot be used for TLS: ${errorMessage(error)}`);
  }
  return { certificate: client.cert, key: client.key };
}

/** The first to expire comes first, so that showing an endpoint has to parse only one of a long bundle. */
function readAuthorities(pasted: string): string {
  return joinPem(readCertificates('ca', pasted).sort((a, b) => Date.parse(a.validTo) - Date.parse(b.validTo)));
}

function readCertificates(field: keyof NewTls, pasted: string): X509Certificate[] {
  const blocks = findPemBlocks(pasted);
  const certificates = blocks.filter(({ label }) => /^(TRUSTED |X509 )?CERTIFICATE$/.test(label));
  if (certificates.length === 0) throw missing(field, 'a certificate', 'CERTIFICATE', blocks);
  return certificates.map(({ text }, place) => {
    try {
      return new X509Certificate(text ?? '');
    } catch {
      throw refusal(
        field,
        certificates.length > 1 ? `has a certificate, number ${place + 1}, that ${DAMAGED}` : DAMAGED,
      );
    }
  });
}

function readKey(pasted: string): KeyObject {
  const blocks = findPemBlocks(pasted);
  const [key, another] = blocks.filter(({ label }) => /^(RSA |EC |ENCRYPTED )?PRIVATE KEY$/.test(label));
  if (!key) throw missing('client_key', 'a private key', 'PRIVATE KEY', blocks);
  if (another) throw refusal('client_key', "holds several private keys: give only the certificate's own");
  if (key.encrypted || key.label === 'ENCRYPTED PRIVATE KEY') {
    throw refusal('client_key', 'is encrypted: remove its passphrase first, with "openssl pkey -in FILE"');
  }
  try {
    return createPrivateKey(key.text ?? '');
  } catch {
    throw refusal('client_key', DAMAGED);
  }
}

function joinPem(certificates: readonly X509Certificate[]): string {
  return [...new Set(certificates.map(String))].join('');
}

function missing(field: keyof NewTls, what: string, label: string, [found]: readonly PemBlock[]): InvalidInputError {
  const instead = found ? `, not -----BEGIN ${found.label}-----` : '';
  return refusal(field, `must hold ${what} in PEM, which starts with -----BEGIN ${label}-----${instead}`);
}

/** No message quotes what was pasted, since it may be a key. */
function refusal(field: keyof NewTls, message: string): InvalidInputError {
  return invalidField(`tls.${field}`, message);
}
