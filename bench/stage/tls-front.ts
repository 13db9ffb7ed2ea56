import { join } from 'node:path';
import { createCertificates, type Certificates } from '../../test/harness/certificates.js';
import { onCleanUp, run, temporaryFolder } from '../../test/harness/index.js';
import { startNginx } from '../../test/harness/nginx.js';

/** Every name under `localhost` leads to loopback without a question to DNS. */
const DOMAIN = 'bench.localhost';

export interface TlsFront {
  certificates: Certificates;
  /** Makes a server trust it. */
  env: Record<string, string>;
  originOf(name: string): string;
}

/** nginx with a P-256 certificate, in front of the receiver. It tells the receiver which requests needed a handshake. */
export async function startTlsFront(
  receiverOrigin: string,
  directives: (certificates: Certificates) => string = () => '',
): Promise<TlsFront> {
  const certificates = createCertificates();
  onCleanUp(() => certificates.remove());
  const { ca } = certificates;
  const folder = temporaryFolder('tls-front');
  const [certFile, keyFile] = [join(folder, 'any.crt'), join(folder, 'any.key')];
  await run('openssl', [
    ...`req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${DOMAIN}`.split(' '),
    ...['-addext', `subjectAltName=DNS:*.${DOMAIN}`, '-CA', ca.certFile, '-CAkey', ca.keyFile],
    ...['-out', certFile, '-keyout', keyFile],
  ]);
  const { origin } = await startNginx({
    listen: 'ssl backlog=4096',
    http: `upstream receiver { server ${new URL(receiverOrigin).host}; keepalive 256; keepalive_timeout 4s; }`,
    server: `
      ssl_protocols TLSv1.2 TLSv1.3; ssl_certificate ${certFile}; ssl_certificate_key ${keyFile};
      ${directives(certificates)}
      location / {
        proxy_pass http://receiver; proxy_http_version 1.1; proxy_set_header Connection '';
        proxy_set_header X-Request-On-Connection $connection_requests;
      }`,
  });
  return {
    certificates,
    env: { NODE_EXTRA_CA_CERTS: ca.certFile },
    originOf: (name) => origin.replace('127.0.0.1', `${name.replaceAll('_', '-')}.${DOMAIN}`),
  };
}
