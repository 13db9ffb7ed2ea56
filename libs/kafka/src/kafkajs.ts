// The only file that imports kafkajs, which has no active upstream. The two repairs reach into its source, so
// package.json pins its exact version.
import { createRequire } from 'node:module';
import kafkajs, { type ISocketFactory, type Kafka, type SASLOptions } from 'kafkajs';
import type { KafkaSettings } from '#platform';
import { DECOMPRESS } from './decompress.js';
import { hideAborted, type FetchedPartition } from './hide-aborted.js';

export type { Admin, Consumer, EachBatchPayload } from 'kafkajs';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

interface Broker {
  fetch: (this: Broker, request: unknown) => Promise<{ responses: { partitions: FetchedPartition[] }[] }>;
}

const internal = createRequire(import.meta.url);

/** Left alone, each connection runs a 1 ms timer for ever, with nothing to send (tulios/kafkajs#1704). */
function stopIdleTimer(): void {
  const { prototype } = internal('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}

function filterAbortedTransactions(): void {
  const { prototype } = internal('kafkajs/src/broker') as { prototype: Broker };
  const fetch = prototype.fetch;
  prototype.fetch = async function (request) {
    const fetched = await fetch.call(this, request);
    for (const topic of fetched.responses) topic.partitions.forEach(hideAborted);
    return fetched;
  };
}

function registerCodecs(): void {
  for (const name of ['GZIP', 'Snappy', 'LZ4', 'ZSTD'] as const) {
    kafkajs.CompressionCodecs[kafkajs.CompressionTypes[name]] = () => ({ decompress: DECOMPRESS[name] });
  }
}

stopIdleTimer();
filterAbortedTransactions();
registerCodecs();

/** Trouble shows as errors, which the caller logs once; kafkajs would log each of its own retries. */
export function createClient({ brokers, ssl, sslCa, sasl }: KafkaSettings, socketFactory: ISocketFactory): Kafka {
  const credentials: SASLOptions | null = sasl;
  return new kafkajs.Kafka({
    clientId: 'pdfrelay-webhooks',
    brokers,
    ssl: ssl && { ca: sslCa ?? undefined },
    sasl: credentials ?? undefined,
    socketFactory,
    connectionTimeout: 5000,
    requestTimeout: 15_000,
    retry: { retries: 2, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: kafkajs.logLevel.NOTHING,
  });
}

/** Why a topic cannot be read for now, or null when the error is about something else. */
export function absenceOfTopic(error: unknown): string | null {
  const type: unknown = error instanceof Error && 'type' in error ? error.type : null;
  if (type === 'UNKNOWN_TOPIC_OR_PARTITION') return 'it does not exist';
  return type === 'TOPIC_AUTHORIZATION_FAILED' ? 'the broker does not let this user see it' : null;
}
