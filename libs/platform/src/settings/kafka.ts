import { SettingError } from '../errors.js';
import * as is from './formats.js';
import {
  readClientCertificate,
  readSasl,
  type ClientCertificate,
  type OAuthSignIn,
  type PasswordSignIn,
} from './kafka-sign-in.js';
import type { Variables } from './variables.js';

const DEFAULT_TOPICS = ['job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'];

export interface KafkaSettings {
  brokers: string[];
  topics: string[];
  groupId: string;
  ignoreBefore: Date | null;
  ssl: boolean;
  /** PEM text of the authority to trust instead of the system's. */
  sslCa: string | null;
  clientCertificate: ClientCertificate | null;
  sasl: PasswordSignIn | OAuthSignIn | null;
}

export function readKafka(env: Variables): KafkaSettings | null {
  const brokers = env.optional('KAFKA_BROKERS', is.listOf(is.matching(/^[^\s/]+:\d{1,5}$/, 'a host:port')));
  const topics = env.optional('KAFKA_TOPICS', is.listOf(is.matching(/^[\w.-]{1,249}$/, 'a topic name')));
  const groupId = env.optional('KAFKA_GROUP_ID', is.text) ?? 'pdfrelay-webhooks';
  const ignoreBefore = env.optional('KAFKA_IGNORE_BEFORE', is.time);
  const sslCa = env.optional('KAFKA_SSL_CA_FILE', is.fileContent);
  const clientCertificate = readClientCertificate(env);
  const ssl = env.optional('KAFKA_SSL', is.flag) ?? (sslCa !== null || clientCertificate !== null);
  if (clientCertificate && !ssl) throw new SettingError('KAFKA_SSL must not be false with KAFKA_SSL_CERT_FILE');
  const connection = { ssl, sslCa, clientCertificate, sasl: readSasl(env) };
  return brokers && { brokers, topics: topics ?? [...DEFAULT_TOPICS], groupId, ignoreBefore, ...connection };
}
