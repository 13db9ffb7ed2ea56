import { readFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { Endpoint, EndpointChanges, NewAuth } from '#client/rest';
import { Failure, systemCause, UsageFailure } from '../failure.js';

export interface CredentialOptions {
  clientCertificate?: string;
  clientKey?: string;
  ca?: string;
  tokenUrl?: string;
  clientId?: string;
  clientSecretFile?: string;
  scope?: string;
  audience?: string;
  resource?: string;
  authMethod?: NewAuth['method'];
  secretFile?: string;
  awsRegion?: string;
  awsAccessKeyId?: string;
  awsSecretFile?: string;
  /** Each is false after its `--no-` option. */
  tls?: boolean;
  auth?: boolean;
  aws?: boolean;
  secret?: boolean;
}

const AUTH_OPTIONS = [
  'tokenUrl',
  'clientId',
  'clientSecretFile',
  'scope',
  'audience',
  'resource',
  'authMethod',
] as const;

const AWS_OPTIONS = ['awsRegion', 'awsAccessKeyId', 'awsSecretFile'] as const;

/** What is secret is read from a file, since other users can see a process's arguments. */
export function withCredentials(command: Command): Command {
  return command
    .option('--client-certificate <file>', 'for mutual TLS: the certificate to present, in PEM')
    .option('--client-key <file>', "that certificate's private key, in PEM")
    .option('--ca <file>', 'the authorities to trust in place of the public ones, in PEM')
    .option('--token-url <url>', 'for OAuth 2 client credentials: where to ask for tokens')
    .option('--client-id <id>', "the OAuth client's id")
    .option('--client-secret-file <file>', "a file with the OAuth client's secret")
    .option('--scope <scopes>', 'the scopes to ask for')
    .option('--audience <audience>', 'the audience to ask for')
    .option('--resource <uri>', 'the resource to ask for')
    .addOption(
      new Option('--auth-method <method>', "how to send the client's secret").choices(['basic', 'basic_raw', 'post']),
    )
    .option('--aws-region <region>', 'for sqs and s3: the region of the queue or bucket')
    .option('--aws-access-key-id <id>', 'the access key that signs requests to it')
    .option('--aws-secret-file <file>', "a file with that key's secret")
    .option('--secret-file <file>', "a file with a signing secret of its own, in place of the account's");
}

export function withCredentialRemoval(command: Command): Command {
  return command
    .option('--no-tls', 'remove the saved certificate, key and authorities')
    .addOption(new Option('--no-auth', 'remove its OAuth client').conflicts([...AUTH_OPTIONS]))
    .addOption(new Option('--no-aws', 'remove its AWS access key').conflicts([...AWS_OPTIONS]))
    .addOption(new Option('--no-secret', "sign with the account's secret again, at once").conflicts('secretFile'));
}

export function changesCredentials(options: CredentialOptions): boolean {
  const given = (['clientCertificate', 'clientKey', 'ca', 'secretFile', ...AUTH_OPTIONS, ...AWS_OPTIONS] as const).some(
    (name) => options[name] !== undefined,
  );
  return given || [options.tls, options.auth, options.aws, options.secret].includes(false);
}

/** `saved` is the endpoint as it is now, for an update. */
export function credentialsOf(
  options: CredentialOptions,
  saved?: Endpoint,
): Pick<EndpointChanges, 'tls' | 'auth' | 'aws' | 'secret'> {
  return {
    tls: tlsOf(options, saved?.tls),
    auth: options.auth === false ? null : authOf(options, saved?.auth),
    aws: options.aws === false ? null : awsOf(options, saved?.aws),
    secret: options.secret === false ? null : readOption('--secret-file', options.secretFile),
  };
}

function tlsOf(options: CredentialOptions, saved: Endpoint['tls'] = null): EndpointChanges['tls'] {
  const { clientCertificate, clientKey, ca, tls } = options;
  if ([clientCertificate, clientKey, ca].every((file) => file === undefined)) return tls === false ? null : undefined;
  if ((clientCertificate === undefined) !== (clientKey === undefined)) {
    throw new UsageFailure('--client-certificate and --client-key go together. They may name the same file.');
  }
  // The API replaces all three at once, and what is saved cannot be read back.
  const lost =
    (saved?.expires_at && clientCertificate === undefined && '--client-certificate and --client-key') ||
    (saved?.authority && ca === undefined && '--ca');
  if (lost && tls !== false) throw new UsageFailure(`Give ${lost} again, or add --no-tls to drop what is saved.`);
  return {
    client_certificate: readOption('--client-certificate', clientCertificate),
    client_key: readOption('--client-key', clientKey),
    ca: readOption('--ca', ca),
  };
}

/** What is not given stays as it is saved. */
function authOf(options: CredentialOptions, saved: Endpoint['auth'] = null): NewAuth | undefined {
  if (AUTH_OPTIONS.every((name) => options[name] === undefined)) return undefined;
  const { tokenUrl = saved?.token_url, clientId = saved?.client_id, clientSecretFile } = options;
  const {
    scope = saved?.scope,
    audience = saved?.audience,
    resource = saved?.resource,
    authMethod = saved?.method,
  } = options;
  if (tokenUrl === undefined || clientId === undefined || (clientSecretFile === undefined && !saved)) {
    throw new UsageFailure('OAuth needs --token-url, --client-id and --client-secret-file.');
  }
  return {
    type: 'oauth2',
    token_url: tokenUrl,
    client_id: clientId,
    client_secret: readOption('--client-secret-file', clientSecretFile),
    scope: scope || null,
    audience: audience || null,
    resource: resource || null,
    method: authMethod,
  };
}

/** What is not given stays as it is saved. */
function awsOf(options: CredentialOptions, saved: Endpoint['aws'] = null): EndpointChanges['aws'] {
  if (AWS_OPTIONS.every((name) => options[name] === undefined)) return undefined;
  const { awsRegion: region = saved?.region, awsAccessKeyId: id = saved?.access_key_id, awsSecretFile } = options;
  if (region === undefined || id === undefined || (awsSecretFile === undefined && id !== saved?.access_key_id)) {
    throw new UsageFailure('An access key needs --aws-region, --aws-access-key-id and --aws-secret-file.');
  }
  return { region, access_key_id: id, secret_access_key: readOption('--aws-secret-file', awsSecretFile) };
}

/** An error does not quote the path, which may be the secret itself, given by mistake. */
export function readOption(option: string, path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  let text: string;
  try {
    text = readFileSync(path === '-' ? 0 : path, 'utf8').trim();
  } catch (error) {
    throw new Failure(`${option} must name a readable file: ${systemCause(error)}.`);
  }
  if (text === '') throw new Failure(`${option} names an empty file.`);
  if (text.includes('\0')) throw new Failure(`${option} names a file that is not UTF-8 text.`);
  return text;
}
