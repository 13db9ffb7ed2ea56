import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Certificates } from '../harness/certificates.js';
import { Child, freePort, programPath, temporaryFolder } from '../harness/index.js';

const MODULES = ['mpm_event', 'authz_core', 'ssl'];

/**
 * A real Apache on loopback that asks for a client certificate on one path, whose URL this gives. The path answers as a
 * token URL would. Guard the test with `lacks('apache2')`.
 */
export async function startApache({ good, ca }: Certificates, ...directives: string[]): Promise<string> {
  const [folder, port] = [temporaryFolder('apache'), await freePort()];
  // Started by root, it serves as another user.
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'hook'), '{"access_token":"tok_1"}');
  const lines = [
    ...MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`),
    'ServerName localhost',
    `Listen 127.0.0.1:${port}`,
    'User nobody',
    'PidFile apache.pid',
    'ErrorLog "|/bin/cat"',
    `DocumentRoot ${folder}`,
    'SSLEngine on',
    `SSLCertificateFile ${good.certFile}`,
    `SSLCertificateKeyFile ${good.keyFile}`,
    `SSLCACertificateFile ${ca.certFile}`,
    '<Location /hook>',
    'SSLVerifyClient require',
    '</Location>',
    ...directives,
  ];
  writeFileSync(join(folder, 'apache.conf'), `${lines.join('\n')}\n`);
  // Detached, so that the signal that ends it reaches its workers too.
  const child = new Child(programPath('apache2'), ['-DFOREGROUND', '-d', folder, '-f', 'apache.conf'], {
    detached: true,
  });
  await child.waitForOutput(/resuming normal operations/);
  return `https://localhost:${port}/hook`;
}
