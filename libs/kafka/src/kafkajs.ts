// The only file that loads kafkajs, which has no active upstream. What its public API cannot do is in kafkajs-repairs.ts.
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import kafkajs, { type Cluster, type Consumer, type ConsumerConfig } from 'kafkajs';
import type { ISocketFactory, Kafka, KafkaConfig, SASLOptions } from 'kafkajs';
import type { KafkaSettings } from '#platform';
import { decompress } from './fetching/decompress.js';
import { repairKafkajs } from './kafkajs-repairs.js';
import { oauthBearer } from './oauth/oauth-bearer.js';

export type { Admin, Broker, Cluster, Consumer, EachBatchPayload } from 'kafkajs';

export const CLIENT_ID = 'pdfrelay-webhooks';

/**
 * How long before its token ends a connection signs in again. With kafkajs's 10 s, a token that has less than that left
 * would cause a sign-in before every request, and a broker allows only one a second.
 */
const SIGN_IN_AGAIN_BEFORE_MS = 2000;

/** For the formats from before Kafka 0.11, which are still kafkajs's to decode. */
function registerCodecs(): void {
  for (const name of ['Snappy', 'LZ4'] as const) {
    const codec = kafkajs.CompressionTypes[name];
    kafkajs.CompressionCodecs[codec] = () => ({
      decompress: (input: Buffer) => buffer(Readable.from(decompress(codec, input))),
    });
  }
}

repairKafkajs();
registerCodecs();

function signIn(sasl: KafkaSettings['sasl']): Pick<KafkaConfig, 'sasl' | 'reauthenticationThreshold'> {
  if (sasl?.mechanism === 'oauthbearer') {
    return { sasl: oauthBearer(sasl), reauthenticationThreshold: SIGN_IN_AGAIN_BEFORE_MS };
  }
  const credentials: SASLOptions | null = sasl;
  return { sasl: credentials ?? undefined };
}

/** Trouble shows as errors, which the caller logs once; kafkajs would log each of its own retries. */
export function createClient(settings: KafkaSettings, socketFactory: ISocketFactory): Kafka {
  const { brokers, ssl, sslCa, clientCertificate, sasl } = settings;
  return new kafkajs.Kafka({
    clientId: CLIENT_ID,
    brokers,
    ssl: ssl && { ca: sslCa ?? undefined, ...clientCertificate },
    ...signIn(sasl),
    socketFactory,
    connectionTimeout: 5000,
    requestTimeout: 15_000,
    retry: { retries: 2, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: kafkajs.logLevel.NOTHING,
  });
}

/** kafkajs hands a consumer's view of the cluster to its partition assigner, and to nobody else. */
export function createConsumer(client: Kafka, config: ConsumerConfig): { consumer: Consumer; cluster: Cluster } {
  const clusters: Cluster[] = [];
  const consumer = client.consumer({
    ...config,
    partitionAssigners: [(context) => (clusters.push(context.cluster), kafkajs.PartitionAssigners.roundRobin(context))],
  });
  const [cluster] = clusters;
  if (!cluster) throw new Error('kafkajs made no partition assigner');
  return { consumer, cluster };
}

const MEMBERSHIP_ERRORS: unknown[] = ['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID'];

/** The name that Kafka's protocol has for an error, which kafkajs may have wrapped in one of its own. */
function protocolError(error: unknown): unknown {
  if (!(error instanceof Error)) return null;
  return 'type' in error ? error.type : protocolError(error.cause);
}

/** Whether the group is dealing its partitions anew, which kafkajs finds out and handles at its next heartbeat. */
export function isRebalancing(error: unknown): boolean {
  return MEMBERSHIP_ERRORS.includes(protocolError(error));
}

export type TopicAbsence = 'missing' | 'forbidden' | 'no_leader' | 'old_records';

/** Why a topic cannot be read for now, or null when the error is about something else. */
export function absenceOfTopic(error: unknown): TopicAbsence | null {
  const type = protocolError(error);
  if (type === 'UNKNOWN_TOPIC_OR_PARTITION') return 'missing';
  return type === 'TOPIC_AUTHORIZATION_FAILED' ? 'forbidden' : null;
}
