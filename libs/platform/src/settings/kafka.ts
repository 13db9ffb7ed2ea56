import { isIPv4 } from 'node:net';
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

export interface KafkaSettings {
  brokers: string[];
  /** Null for one topic for each built-in event type. */
  topics: string[] | null;
  groupId: string;
  ignoreBefore: Date | null;
  ssl: boolean;
  /** PEM text of the authority to trust instead of the system's. */
  sslCa: string | null;
  clientCertificate: ClientCertificate | null;
  sasl: PasswordSignIn | OAuthSignIn | null;
}

function isLoopback(broker: string): boolean {
  const host = broker.slice(0, broker.lastIndexOf(':')).toLowerCase();
  return isIPv4(host) ? host.startsWith('127.') : ['localhost', 'localhost.', '[::1]'].includes(host);
}

/** With the embedded database, a process would take a share of a real group's records where nobody looks for them. */
function requireLoopback(brokers: string[]): void {
  if (brokers.every(isLoopback)) return;
  throw new SettingError(
    'DATABASE_URL is required when KAFKA_BROKERS names a broker that is not on loopback: ' +
      "the embedded database would take records that are meant for the consumer group's other members. " +
      'Set DATABASE_URL, or unset KAFKA_BROKERS',
  );
}

export function readKafka(env: Variables): KafkaSettings | null {
  const brokers = env.optional('KAFKA_BROKERS', is.listOf(is.matching(/^[^\s/]+:\d{1,5}$/, 'a host:port')));
  const topics = env.optional('KAFKA_TOPICS', is.listOf(is.matching(/^[\w.-]{1,249}$/, 'a topic name')));
  const groupId = env.optional('KAFKA_GROUP_ID', is.text) ?? 'pdfrelay-webhooks';
  const ignoreBefore = env.optional('KAFKA_IGNORE_BEFORE', is.time);
  const sslCa = env.optional('KAFKA_SSL_CA_FILE', is.fileContent);
  const clientCertificate = readClientCertificate(env);
  const sasl = readSasl(env);
  const sendsSecret = sasl?.mechanism === 'plain' || sasl?.mechanism === 'oauthbearer';
  const ssl = env.optional('KAFKA_SSL', is.flag) ?? (sslCa !== null || clientCertificate !== null || sendsSecret);
  if (clientCertificate && !ssl) throw new SettingError('KAFKA_SSL must not be false with KAFKA_SSL_CERT_FILE');
  const connection = { ssl, sslCa, clientCertificate, sasl };
  if (brokers && env.optional('DATABASE_URL', is.text) === null) requireLoopback(brokers);
  return brokers && { brokers, topics, groupId, ignoreBefore, ...connection };
}
