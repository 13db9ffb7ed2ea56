import { readFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { SettingError } from '../errors.js';

/** Libraries read these from the environment themselves: pg, the AWS SDK and OpenTelemetry's exporter. */
export const LIBRARY_SECRETS = [
  'PGPASSWORD',
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
  'OTEL_EXPORTER_OTLP_HEADERS',
];

/** Node's own message quotes the path, which may be the secret itself, given to the wrong variable. */
function causeWithoutPath(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : 0;
  return getSystemErrorMap().get(errno)?.[1] ?? 'it is not an ordinary file';
}

/**
 * The value in the file that `<name>_FILE` names, without a byte order mark or the spaces and line ends around it.
 * Null when that variable is unset.
 */
export function readSecretFile(env: NodeJS.Dict<string>, name: string): string | null {
  const variable = `${name}_FILE`;
  const path = env[variable]?.trim();
  if (!path) return null;
  if (env[name]?.trim()) throw new SettingError(`${name} and ${variable} are both set: keep one of them`);

  let value: string;
  try {
    value = readFileSync(path, 'utf8').trim();
  } catch (error) {
    throw new SettingError(`${variable} must be the path of a readable file: ${causeWithoutPath(error)}`);
  }
  const refuse = (fault: string): SettingError => new SettingError(`${variable} names a file that ${fault}`);
  if (value === '') throw refuse('is empty');
  if (/[\0\ufffd]/.test(value)) throw refuse('is not UTF-8 text: save it as UTF-8');
  if (/[\r\n]/.test(value)) throw refuse('has several lines: it must hold the value alone');
  return value;
}

/** Replaces `<name>_FILE` with `<name>` for each secret that a library will look for in the environment. */
export function loadLibrarySecrets(env: NodeJS.Dict<string>): void {
  for (const name of LIBRARY_SECRETS) {
    const value = readSecretFile(env, name);
    if (value === null) continue;
    env[name] = value;
    delete env[`${name}_FILE`];
  }
}
