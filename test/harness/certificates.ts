import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** In PEM, as text and as files. The key is unencrypted PKCS #8, which Node, Postgres and Kafka all read. */
export interface Certificate {
  cert: string;
  key: string;
  certFile: string;
  keyFile: string;
}

export interface Certificates {
  /** The private authority that signed all but `selfSigned`. */
  ca: Certificate;
  /** For `localhost`, 127.0.0.1 and ::1. */
  good: Certificate;
  expired: Certificate;
  selfSigned: Certificate;
  wrongName: Certificate;
  /** Deletes the files. */
  remove(): void;
}

const CONFIG = `
[req]
distinguished_name = subject
[subject]
[ca]
default_ca = signing
[signing]
database = index.txt
serial = serial.txt
new_certs_dir = .
default_md = sha256
unique_subject = no
policy = any_name
[any_name]
commonName = supplied
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
subjectKeyIdentifier = hash
[loopback]
subjectAltName = DNS:localhost, IP:127.0.0.1, IP:::1
[elsewhere]
subjectAltName = DNS:elsewhere.invalid
`;

/** Makes certificates with `openssl` in a temporary folder, so that no key is committed and none runs out. */
export function createCertificates(): Certificates {
  const directory = mkdtempSync(join(tmpdir(), 'pdfrelay-certificates-'));
  // A database server may run as another user.
  chmodSync(directory, 0o755);
  writeFileSync(join(directory, 'openssl.cnf'), CONFIG);
  writeFileSync(join(directory, 'index.txt'), '');
  writeFileSync(join(directory, 'serial.txt'), '01\n');
  const openssl = (command: string) => execFileSync('openssl', command.split(' '), { cwd: directory, stdio: 'pipe' });

  function issue(name: string, extensions: string, signer: string, validity = '-days 2'): Certificate {
    openssl(
      `genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:named_curve -out ${name}.key`,
    );
    openssl(`req -new -config openssl.cnf -key ${name}.key -subj /CN=pdfrelay-test-${name} -out ${name}.csr`);
    const issuer = signer === name ? '-selfsign' : `-cert ${signer}.crt`;
    openssl(
      `ca -batch -notext -config openssl.cnf ${issuer} -keyfile ${signer}.key ${validity} ` +
        `-extensions ${extensions} -in ${name}.csr -out ${name}.crt`,
    );
    const certFile = join(directory, `${name}.crt`);
    const keyFile = join(directory, `${name}.key`);
    return { cert: readFileSync(certFile, 'utf8'), key: readFileSync(keyFile, 'utf8'), certFile, keyFile };
  }

  return {
    ca: issue('ca', 'authority', 'ca'),
    good: issue('good', 'loopback', 'ca'),
    expired: issue('expired', 'loopback', 'ca', '-startdate 200101000000Z -enddate 200102000000Z'),
    selfSigned: issue('self-signed', 'loopback', 'self-signed'),
    wrongName: issue('wrong-name', 'elsewhere', 'ca'),
    remove: () => rmSync(directory, { recursive: true, force: true }),
  };
}
