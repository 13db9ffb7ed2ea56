import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { LevelWithSilent } from 'pino';
import { SettingError } from '../errors.js';
import { parseDatabaseUrl, type DatabaseAddress } from './database-url.js';
import { readEgressProxy, type EgressProxySettings } from './egress.js';
import { embeddedKeys } from './embedded-keys.js';
import * as is from './formats.js';
import { accountFrom, type AccountFrom } from './account-from.js';
import { readKafka, type KafkaSettings } from './kafka.js';
import { readOidc, type OidcSettings } from './oidc.js';
import { readMail, type MailSettings } from './mail.js';
import { readProofs, type ProofSettings } from './proofs.js';
import { readSchemaRegistry, type SchemaRegistrySettings } from './schema-registry.js';
import { readTracing, type TracingSettings } from './tracing.js';
import { Variables } from './variables.js';

export const PROCESS_ROLES = ['api', 'ingest', 'dispatch'] as const;
export type ProcessRole = (typeof PROCESS_ROLES)[number];

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
export const DEFAULT_RETRY_SCHEDULE_MS = [1, 5, 30, 120, 1440].map((minutes) => minutes * 60_000);

export interface ArchiveSettings {
  /** `s3://bucket/prefix` or `file:///folder`. */
  url: string;
  afterMs: number;
}

function readArchive(env: Variables): ArchiveSettings | null {
  const after = is.duration('36500d');
  if (env.optional('ARCHIVE_URL', is.storeUrl) === null && env.optional('ARCHIVE_AFTER', after) === null) return null;
  return {
    url: env.required('ARCHIVE_URL', is.storeUrl, 'ARCHIVE_AFTER'),
    afterMs: env.required('ARCHIVE_AFTER', after, 'ARCHIVE_URL'),
  };
}

export interface SettingsOptions {
  /** For a command that only opens the database: no key is required. */
  databaseOnly?: boolean;
}

/** Every setting, checked. A wrong one throws a SettingError that names it. */
export class Settings {
  readonly database: DatabaseAddress | null;
  readonly embedded: boolean;
  readonly dataDir: string;
  readonly databasePoolSize: number;
  readonly migrateOnStart: boolean;
  readonly port: number;
  /** Where /metrics is served without a key. */
  readonly metricsPort: number | null;
  readonly host: string;
  /** Without a final slash. */
  readonly publicUrl: string | null;
  /** The path of `publicUrl`, such as `/webhooks`, or empty. Everything is served under it, and at the root too. */
  readonly publicPath: string;
  readonly roles: readonly ProcessRole[];
  readonly logLevel: LevelWithSilent;
  readonly tracing: TracingSettings;
  readonly kafka: KafkaSettings | null;
  /** Apart from `kafka`, because a process that only redrives rejected records needs it and has no brokers. */
  readonly kafkaAccountFrom: AccountFrom | null;
  readonly schemaRegistry: SchemaRegistrySettings | null;
  readonly adminApiKey: string | null;
  /** ENCRYPTION_KEY, then ENCRYPTION_KEY_FALLBACK. */
  readonly encryptionKeys: readonly Buffer[];
  readonly auditSigningKey: Buffer | null;
  /** The public key that signed before AUDIT_SIGNING_KEY; `none` accepts a history that nothing vouches for. */
  readonly auditPreviousKey: Buffer | 'none' | null;
  readonly proofs: ProofSettings;
  readonly archive: ArchiveSettings | null;
  readonly retryScheduleMs: readonly number[];
  readonly requestTimeoutMs: number;
  readonly payloadRetentionMs: number | null;
  readonly endpointDisableAfterMs: number | null;
  readonly allowedNetworks: string[];
  readonly allowHttp: boolean;
  readonly egressProxy: EgressProxySettings | null;
  readonly sendingThreads: number;
  readonly dispatchConcurrency: number;
  readonly destinationConcurrency: number;
  readonly alertWebhook: { url: string; secret: string } | null;
  readonly mail: MailSettings | null;
  readonly alertAfterMs: number | null;
  readonly dashboardFrameAncestors: string[];
  readonly oidc: OidcSettings | null;

  constructor(variables: NodeJS.Dict<string>, { databaseOnly = false }: SettingsOptions = {}) {
    const env = new Variables(variables);
    const databaseUrl = env.optional('DATABASE_URL', is.matching(/^postgres(ql)?:\/\//, 'a postgres:// URL'));
    this.database = databaseUrl === null ? null : parseDatabaseUrl(databaseUrl, variables);
    this.embedded = databaseUrl === null;
    this.dataDir = resolve(env.optional('DATA_DIR', is.text) ?? '.pdfrelay');
    this.databasePoolSize = env.optional('DATABASE_POOL_SIZE', is.integer(2, 1000)) ?? 10;
    this.migrateOnStart = env.optional('MIGRATE_ON_START', is.flag) ?? true;

    this.port = env.optional('PORT', is.integer(0, 65535)) ?? 3000;
    this.metricsPort = env.optional('METRICS_PORT', is.integer(0, 65535));
    if (this.metricsPort === this.port && this.port !== 0) {
      throw new SettingError('METRICS_PORT must differ from PORT, where /metrics needs a key');
    }
    this.host = env.optional('HOST', is.text) ?? (this.embedded ? '127.0.0.1' : '0.0.0.0');
    this.publicUrl = env.optional('PUBLIC_URL', is.httpUrl)?.replace(/\/+$/, '') ?? null;
    this.publicPath = this.publicUrl ? new URL(this.publicUrl).pathname.replace(/\/+$/, '') : '';
    this.roles = env.optional('ROLES', is.listOf(is.oneOf(PROCESS_ROLES))) ?? PROCESS_ROLES;
    this.logLevel = env.optional('LOG_LEVEL', is.oneOf(LOG_LEVELS)) ?? 'info';
    this.tracing = readTracing(env);
    this.kafka = readKafka(env);
    this.kafkaAccountFrom = env.optional('KAFKA_ACCOUNT_FROM', accountFrom);
    this.schemaRegistry = readSchemaRegistry(env);

    this.retryScheduleMs = env.optional('RETRY_SCHEDULE', is.listOf(is.duration('365d'))) ?? DEFAULT_RETRY_SCHEDULE_MS;
    this.requestTimeoutMs = env.optional('REQUEST_TIMEOUT', is.duration('1h')) ?? 30_000;
    this.payloadRetentionMs = env.optional('PAYLOAD_RETENTION', is.orWord('keep', is.duration('36500d')));
    this.endpointDisableAfterMs = env.optional('ENDPOINT_DISABLE_AFTER', is.orWord('never', is.duration('3650d')));
    this.allowedNetworks =
      env.optional('ALLOWED_NETWORKS', is.listOf(is.network)) ?? (this.embedded ? ['127.0.0.0/8', '::1/128'] : []);
    this.allowHttp = env.optional('ALLOW_HTTP', is.flag) ?? false;
    this.egressProxy = readEgressProxy(env);
    // The main thread needs a core, and each other thread takes about 40 MB.
    this.sendingThreads = env.optional('SENDING_THREADS', is.integer(0, 16)) ?? Math.min(2, availableParallelism() - 1);
    this.dispatchConcurrency = env.optional('DISPATCH_CONCURRENCY', is.integer(1, 100_000)) ?? 1000;
    this.destinationConcurrency = env.optional('DESTINATION_CONCURRENCY', is.integer(1, 100_000)) ?? 64;

    const printable = is.matching(/^[\x20-\x7e]{16,256}$/, '16 to 256 printable ASCII characters');
    const alertUrl = env.optional('ALERT_WEBHOOK_URL', is.httpUrl);
    this.alertWebhook = alertUrl
      ? { url: alertUrl, secret: env.required('ALERT_WEBHOOK_SECRET', printable, 'ALERT_WEBHOOK_URL') }
      : null;
    this.mail = readMail(env);
    this.alertAfterMs = env.optional('ALERT_AFTER', is.orWord('never', is.duration('3650d')), '15m');
    const ancestor = is.matching(
      /^('self'|https?:\/\/[\w*.:[\]-]+)\/?$/,
      "an origin like https://pdfrelay.com, or 'self'",
    );
    this.dashboardFrameAncestors = env.optional('DASHBOARD_FRAME_ANCESTORS', is.listOf(ancestor, /[\s,]/)) ?? [];
    this.oidc = readOidc(env);

    if (this.embedded) env.fallback = embeddedKeys(this.dataDir);
    const key = <T>(name: string, format: is.Format<T>): T | null =>
      databaseOnly ? env.optional(name, format) : env.required(name, format, 'DATABASE_URL');
    this.adminApiKey = key(
      'ADMIN_API_KEY',
      is.matching(/^[\x21-\x7e]{8,256}$/, '8 to 256 ASCII characters, no spaces (make one with: openssl rand -hex 24)'),
    );
    this.encryptionKeys = [key('ENCRYPTION_KEY', is.key32), env.optional('ENCRYPTION_KEY_FALLBACK', is.key32)].filter(
      (value) => value !== null,
    );
    this.proofs = readProofs(env);
    this.archive = readArchive(env);
    this.auditSigningKey = key('AUDIT_SIGNING_KEY', is.key32);
    this.auditPreviousKey = env.optional<Buffer | 'none'>('AUDIT_PREVIOUS_KEY', {
      mustBe: 'the public key that signed checkpoints until now (32 bytes in base64), or "none"',
      parse: (value) => (value === 'none' ? value : is.key32.parse(value)),
    });
  }
}

export function loadSettings(env: NodeJS.Dict<string>, options?: SettingsOptions): Settings {
  return new Settings(env, options);
}
