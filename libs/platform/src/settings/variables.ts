import { SettingError } from '../errors.js';
import type * as is from './formats.js';
import { readSecretFile } from './secret-files.js';

/** Each may come from a file, as `<name>_FILE`. URLs can hold a password, and a login is often kept with its secret. */
export const SECRET_SETTINGS: readonly string[] = [
  'ADMIN_API_KEY',
  'ENCRYPTION_KEY',
  'ENCRYPTION_KEY_FALLBACK',
  'AUDIT_SIGNING_KEY',
  'DATABASE_URL',
  'KAFKA_SASL_USERNAME',
  'KAFKA_SASL_PASSWORD',
  'KAFKA_OAUTH_CLIENT_ID',
  'KAFKA_OAUTH_CLIENT_SECRET',
  'OIDC_CLIENT_SECRET',
  'SCHEMA_REGISTRY_USERNAME',
  'SCHEMA_REGISTRY_PASSWORD',
  'EGRESS_PROXY',
  'ALERT_WEBHOOK_URL',
  'ALERT_WEBHOOK_SECRET',
  'SMTP_URL',
];

/** Reads variables; an empty one counts as unset. Errors never quote a value, which may be a secret. */
export class Variables {
  fallback: NodeJS.Dict<string> = {};
  /** A file may be a pipe, which can be read only once. */
  private readonly filesRead = new Map<string, string | null>();

  constructor(private readonly env: NodeJS.Dict<string>) {}

  /** `otherwise` is the default as one would type it, for a setting in which null has a meaning of its own. */
  optional<T>(name: string, format: is.Format<T>, otherwise?: string): T | null {
    const fromFile = this.fromFile(name);
    const text = fromFile ?? (this.env[name]?.trim() || this.fallback[name] || otherwise);
    const value = text ? format.parse(text) : null;
    if (value !== undefined) return value;
    throw new SettingError(`${fromFile === null ? name : `The content of ${name}_FILE`} must be ${format.mustBe}`);
  }

  required<T>(name: string, format: is.Format<T>, because: string): T {
    const value = this.optional(name, format);
    if (value === null) throw new SettingError(`${name} is required with ${because}, and must be ${format.mustBe}`);
    return value;
  }

  private fromFile(name: string): string | null {
    if (!SECRET_SETTINGS.includes(name)) return null;
    const value = this.filesRead.get(name) ?? readSecretFile(this.env, name);
    this.filesRead.set(name, value);
    return value;
  }
}
