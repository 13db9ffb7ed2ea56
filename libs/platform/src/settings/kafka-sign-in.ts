import { createPrivateKey, X509Certificate } from 'node:crypto';
import { SettingError } from '../errors.js';
import * as is from './formats.js';
import type { Variables } from './variables.js';

const PASSWORD_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;
const mechanisms = is.oneOf([...PASSWORD_MECHANISMS, 'oauthbearer']);

/** Both in PEM. */
export interface ClientCertificate {
  cert: string;
  key: string;
}

export interface PasswordSignIn {
  mechanism: (typeof PASSWORD_MECHANISMS)[number];
  username: string;
  password: string;
}

/** Signing in with tokens from OAuth 2's client credentials grant. */
export interface OAuthSignIn {
  mechanism: 'oauthbearer';
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | null;
  audience: string | null;
  /** Sent to the broker beside the token, each as `name=value`. */
  extensions: string[];
}

function pemFile(holding: string, check: (pem: string) => unknown): is.Format<string> {
  return {
    mustBe: `the path of a readable PEM file with ${holding}`,
    parse: (path) => {
      const pem = is.fileContent.parse(path)?.trim() ?? '';
      try {
        check(pem);
        return pem;
      } catch {
        return undefined;
      }
    },
  };
}

const certificateFile = pemFile('a certificate', (pem) => new X509Certificate(pem));
// Without a passphrase to try, OpenSSL would ask for one on the terminal.
const keyFile = pemFile('a private key that is not encrypted', (key) => createPrivateKey({ key, passphrase: '' }));

export function readClientCertificate(env: Variables): ClientCertificate | null {
  const cert = env.optional('KAFKA_SSL_CERT_FILE', certificateFile);
  const key = env.optional('KAFKA_SSL_KEY_FILE', keyFile);
  if (cert === null && key === null) return null;
  const pair = {
    cert: cert ?? env.required('KAFKA_SSL_CERT_FILE', certificateFile, 'KAFKA_SSL_KEY_FILE'),
    key: key ?? env.required('KAFKA_SSL_KEY_FILE', keyFile, 'KAFKA_SSL_CERT_FILE'),
  };
  if (new X509Certificate(pair.cert).checkPrivateKey(createPrivateKey(pair.key))) return pair;
  throw new SettingError('KAFKA_SSL_KEY_FILE must hold the key of the first certificate in KAFKA_SSL_CERT_FILE');
}

const tokenUrl: is.Format<string> = {
  mustBe: 'an http or https URL with no user name or password',
  parse: (value) => {
    const url = is.httpUrl.parse(value) === undefined ? null : new URL(value);
    return url && !url.username && !url.password ? value : undefined;
  },
};

/** RFC 7628 allows only letters in a name, and keeps `auth` for the token. */
const extension = is.matching(/^(?!auth=)[A-Za-z]+=[\x20-\x7e]+$/, 'name=value, with only letters in the name');

export function readSasl(env: Variables): PasswordSignIn | OAuthSignIn | null {
  const username = env.optional('KAFKA_SASL_USERNAME', is.text);
  const mechanism = username
    ? env.required('KAFKA_SASL_MECHANISM', mechanisms, 'KAFKA_SASL_USERNAME')
    : env.optional('KAFKA_SASL_MECHANISM', mechanisms);
  const oauth = {
    tokenUrl: env.optional('KAFKA_OAUTH_TOKEN_URL', tokenUrl),
    clientId: env.optional('KAFKA_OAUTH_CLIENT_ID', is.text),
    clientSecret: env.optional('KAFKA_OAUTH_CLIENT_SECRET', is.text),
    scope: env.optional('KAFKA_OAUTH_SCOPE', is.text),
    audience: env.optional('KAFKA_OAUTH_AUDIENCE', is.text),
    extensions: env.optional('KAFKA_OAUTH_EXTENSIONS', is.listOf(extension)),
  };

  if (mechanism === 'oauthbearer') {
    const because = 'KAFKA_SASL_MECHANISM=oauthbearer';
    if (username) throw new SettingError(`KAFKA_SASL_USERNAME is not used with ${because}: set KAFKA_OAUTH_CLIENT_ID`);
    return {
      ...oauth,
      mechanism,
      tokenUrl: env.required('KAFKA_OAUTH_TOKEN_URL', tokenUrl, because),
      clientId: env.required('KAFKA_OAUTH_CLIENT_ID', is.text, because),
      clientSecret: env.required('KAFKA_OAUTH_CLIENT_SECRET', is.text, because),
      extensions: oauth.extensions ?? [],
    };
  }
  if (Object.values(oauth).some((value) => value !== null)) {
    throw new SettingError('KAFKA_SASL_MECHANISM must be oauthbearer when a KAFKA_OAUTH_ setting is given');
  }
  return (
    mechanism && {
      mechanism,
      username: env.required('KAFKA_SASL_USERNAME', is.text, 'KAFKA_SASL_MECHANISM'),
      password: env.required('KAFKA_SASL_PASSWORD', is.text, 'KAFKA_SASL_MECHANISM'),
    }
  );
}
