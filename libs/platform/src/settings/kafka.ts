import * as is from './formats.js';
import type { Variables } from './variables.js';

const DEFAULT_TOPICS = ['job.completed', 'job.failed', 'batch.completed', 'batch.item.completed'];
const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;

export interface KafkaSettings {
  brokers: string[];
  topics: string[];
  groupId: string;
  ignoreBefore: Date | null;
  ssl: boolean;
  /** PEM text of the authority to trust instead of the system's. */
  sslCa: string | null;
  sasl: { mechanism: (typeof SASL_MECHANISMS)[number]; username: string; password: string } | null;
}

export function readKafka(env: Variables): KafkaSettings | null {
  const brokers = env.optional('KAFKA_BROKERS', is.listOf(is.matching(/^[^\s/]+:\d{1,5}$/, 'a host:port')));
  const topics = env.optional('KAFKA_TOPICS', is.listOf(is.matching(/^[\w.-]{1,249}$/, 'a topic name')));
  const groupId = env.optional('KAFKA_GROUP_ID', is.text) ?? 'pdfrelay-webhooks';
  const ignoreBefore = env.optional('KAFKA_IGNORE_BEFORE', is.time);
  const sslCa = env.optional('KAFKA_SSL_CA_FILE', is.fileContent);
  const ssl = env.optional('KAFKA_SSL', is.flag) ?? sslCa !== null;
  const mechanism = env.optional('KAFKA_SASL_USERNAME', is.text)
    ? env.required('KAFKA_SASL_MECHANISM', is.oneOf(SASL_MECHANISMS), 'KAFKA_SASL_USERNAME')
    : env.optional('KAFKA_SASL_MECHANISM', is.oneOf(SASL_MECHANISMS));
  const sasl = mechanism && {
    mechanism,
    username: env.required('KAFKA_SASL_USERNAME', is.text, 'KAFKA_SASL_MECHANISM'),
    password: env.required('KAFKA_SASL_PASSWORD', is.text, 'KAFKA_SASL_MECHANISM'),
  };
  return brokers && { brokers, topics: topics ?? [...DEFAULT_TOPICS], groupId, ignoreBefore, ssl, sslCa, sasl };
}
