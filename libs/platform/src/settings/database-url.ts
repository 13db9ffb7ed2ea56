import { existsSync } from 'node:fs';
import { SettingError } from '../errors.js';
import * as is from './formats.js';

/** DATABASE_URL, taken apart. */
export interface DatabaseAddress {
  /** With only the parameters that `pg` acts on. */
  connectionString: string;
  /** Nothing says whether to use TLS, so it is used if the server offers it. */
  tlsIfOffered: boolean;
  channelBinding: boolean;
  connectTimeoutMs: number | null;
  schema: string | null;
  /** A sentence for each parameter that does not do here what it does in other programs. */
  warnings: string[];
}

const TLS_FILES = ['sslrootcert', 'sslcert', 'sslkey'];
const SUPPORTED = [
  ...['host', 'port', 'user', 'password', 'options', 'application_name', 'fallback_application_name'],
  ...['schema', 'connect_timeout', 'sslmode', 'ssl', ...TLS_FILES, 'sslnegotiation', 'uselibpqcompat'],
  'channel_binding',
];

/** Providers and other programs put these in their URLs. Each has the reason why it changes nothing. */
const WITHOUT_EFFECT: [names: RegExp, because: string][] = [
  [/^(pgbouncer|pool_mode|supa)$/, 'the service notices a pooler by itself'],
  [/^connection_limit$/, 'DATABASE_POOL_SIZE sets that'],
  [/^(pool|socket|statement|query|lock|tcp_user|idle_in_transaction_session)_timeout$/, 'the service sets its own'],
  [/^keepalives(_idle|_interval|_count)?$/, 'the service sets its own'],
  [/^client_encoding$/, 'the service always uses UTF8'],
  [/^target_session_attrs$/, 'there is one host, and the service waits until it takes writes'],
];

/** Where OpenSSL finds the system's authorities on Debian and Alpine, on Red Hat, and on macOS and the BSDs. */
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
const SSL_MODES = is.oneOf(['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify']);
const SCHEMA_NAME: is.Format<string> = {
  mustBe: 'the name of a schema, of 1 to 63 bytes',
  parse: (name) => (/^[^\0]+$/.test(name) && Buffer.byteLength(name) <= 63 ? name : undefined),
};
/** `ssl` is the older way to give the mode. */
const SSL_AS_MODE: is.Format<string> = {
  mustBe: 'true, false or no-verify',
  parse: (value) => {
    const on = is.flag.parse(value);
    return on === undefined ? is.oneOf(['no-verify']).parse(value) : on ? 'verify-full' : 'disable';
  },
};

function parse<T>(what: string, text: string | null | undefined, format: is.Format<T>): T | null {
  const value = typeof text === 'string' ? format.parse(text) : null;
  if (value === undefined) throw new SettingError(`${what} must be ${format.mustBe}`);
  return value;
}

/** Reads a parameter, and leaves it out of what `pg` gets. */
function take<T>(parameters: URLSearchParams, name: string, format: is.Format<T>): T | null {
  const text = parameters.get(name);
  parameters.delete(name);
  return parse(`${name} in DATABASE_URL`, text, format);
}

/** Refuses an unknown parameter, and takes out those without effect. Gives a warning for each of those. */
function sortOut(parameters: URLSearchParams): string[] {
  return [...new Set(parameters.keys())].flatMap((name) => {
    // Anything else may be the end of a password.
    const shown = /^[\w.-]+$/.test(name) ? `the parameter ${name}` : 'a parameter';
    if (parameters.getAll(name).length > 1) throw new SettingError(`DATABASE_URL has ${shown} more than once`);
    if (SUPPORTED.includes(name)) return [];
    const because = WITHOUT_EFFECT.find(([names]) => names.test(name))?.[1];
    if (!because) throw new SettingError(`DATABASE_URL has ${shown}, which is not one of ${SUPPORTED.join(', ')}`);
    parameters.delete(name);
    return `${name} in DATABASE_URL has no effect: ${because}`;
  });
}

/** Leaves `sslmode` and its files as `pg` must get them. Gives false if the server's offer is to decide. */
function settleTls(parameters: URLSearchParams, mustEncrypt: boolean, env: NodeJS.Dict<string>): boolean {
  const asLibpq = parameters.get('uselibpqcompat') === 'true';
  const hasFiles = TLS_FILES.some((name) => parameters.has(name));
  const older = take(parameters, 'ssl', SSL_AS_MODE);
  let mode =
    take(parameters, 'sslmode', SSL_MODES) ??
    (hasFiles ? 'verify-full' : (older ?? parse('PGSSLMODE', env.PGSSLMODE || null, SSL_MODES)));
  if (mode === null && (mustEncrypt || parameters.get('sslnegotiation') === 'direct')) mode = 'verify-full';
  if (mode === null || (asLibpq && mode === 'prefer' && !hasFiles && !mustEncrypt)) return false;

  const isAsWritten = mode === 'disable' || mode === 'no-verify' || (asLibpq && mode !== 'allow');
  parameters.set('sslmode', isAsWritten ? mode : 'verify-full');
  if (parameters.get('sslrootcert') === 'system') {
    if (parameters.get('sslmode') !== 'verify-full') {
      throw new SettingError('sslrootcert=system in DATABASE_URL needs sslmode=verify-full');
    }
    // An image without a bundle is left with the authorities that come with Node.
    const bundle = env.SSL_CERT_FILE || SYSTEM_BUNDLES.find((path) => existsSync(path));
    if (bundle) parameters.set('sslrootcert', bundle);
    else parameters.delete('sslrootcert');
  }
  return true;
}

/** `env` has the variables that libpq would read too. An error never quotes a value, which may be a secret. */
export function parseDatabaseUrl(url: string, env: NodeJS.Dict<string>): DatabaseAddress {
  const [, base = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  // A socket's URL has a user and no host.
  if (url.includes('#') || !URL.canParse(base.replace('@/', '@host/'))) {
    throw new SettingError('DATABASE_URL must be a URL with one host: in the password, write # / ? as %23 %2F %3F');
  }
  const parameters = new URLSearchParams(query);
  const warnings = sortOut(parameters);
  const schema = take(parameters, 'schema', SCHEMA_NAME);
  const connectSeconds = take(parameters, 'connect_timeout', is.integer(0, 3600));
  const binding = take(parameters, 'channel_binding', is.oneOf(['disable', 'prefer', 'require'])) ?? 'disable';
  if (binding === 'require') {
    warnings.push('channel_binding=require in DATABASE_URL acts as prefer: a server that offers none is not refused');
  }
  const isSettled = settleTls(parameters, binding === 'require', env);
  // `pg` encodes a URL with a space or a stray % once more, which would spoil the escapes among the parameters.
  const escaped = base.replaceAll(/ |%(?![0-9a-f]{2})/gi, encodeURIComponent);
  return {
    connectionString: parameters.size > 0 ? `${escaped}?${parameters.toString()}` : escaped,
    tlsIfOffered: !isSettled,
    channelBinding: binding !== 'disable',
    connectTimeoutMs: connectSeconds === null ? null : connectSeconds * 1000,
    schema,
    warnings,
  };
}
