// Everything that reaches into kafkajs's source, because its public API cannot do it. package.json pins the exact
// version, and kafkajs-repairs.test.ts fails when that source changes.
import { createRequire } from 'node:module';

import { hideAborted, type FetchedPartition } from './hide-aborted.js';
import type { Broker, Cluster } from './kafkajs.js';

const internal = createRequire(import.meta.url);

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/** Left alone, each connection runs a 1 ms timer for ever, with nothing to send (tulios/kafkajs#1704). */
function stopIdleTimer(): void {
  const { prototype } = internal('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}

interface Fetcher {
  fetch: (this: Fetcher, request: unknown) => Promise<{ responses: { partitions: FetchedPartition[] }[] }>;
}

function filterAbortedTransactions(): void {
  const { prototype } = internal('kafkajs/src/broker') as { prototype: Fetcher };
  const fetch = prototype.fetch;
  prototype.fetch = async function (request) {
    const fetched = await fetch.call(this, request);
    for (const topic of fetched.responses) topic.partitions.forEach(hideAborted);
    return fetched;
  };
}

type DecodeBatch = (input: unknown) => Promise<{
  firstOffset: string;
  lastOffsetDelta: number;
  records: FetchedPartition['messages'];
}>;

/**
 * Compaction can remove a batch's last records, or all of them, and keep its header. kafkajs moves on only by records,
 * so it would fetch an empty batch for ever. A control record at the batch's last offset takes it past.
 */
function passEmptiedBatches(): void {
  const path = internal.resolve('kafkajs/src/protocol/recordBatch/v0/decoder');
  const decode = internal(path) as DecodeBatch;
  const decodeToLastOffset: DecodeBatch = async (input) => {
    const batch = await decode(input);
    if (batch.records.length > batch.lastOffsetDelta) return batch;
    const offset = String(BigInt(batch.firstOffset) + BigInt(batch.lastOffsetDelta));
    if (batch.records.at(-1)?.offset === offset) return batch;
    batch.records.push({ offset, isControlRecord: true, batchContext: { producerId: '-1', inTransaction: false } });
    return batch;
  };
  // The module is a bare function, which kafkajs loads at its first fetch.
  Object.assign(internal.cache[path] ?? {}, { exports: decodeToLastOffset });
}

interface MetadataResponse {
  parse: (data: { topicMetadata: object[] }) => Promise<unknown>;
}

/**
 * kafkajs fails a whole request for metadata or offsets when one partition in it has no leader. With this, such a
 * partition has the leader -1, is left out of answers about offsets, and is fetched once it has a leader again.
 */
function tolerateLeaderlessPartitions(): void {
  for (const version of [4, 5, 6]) {
    const response = internal(`kafkajs/src/protocol/requests/metadata/v${version}/response`) as MetadataResponse;
    const { parse } = response;
    response.parse = async (data) => {
      await parse({ topicMetadata: data.topicMetadata.map((topic) => ({ ...topic, partitionMetadata: [] })) });
      return data;
    };
  }

  const { prototype } = internal('kafkajs/src/cluster') as { prototype: Cluster };
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its `this` below
  const fetchOffsets = prototype.fetchTopicsOffset;
  prototype.fetchTopicsOffset = async function (this: Cluster, topics) {
    const withLeaders = topics.map((request) => {
      const metadata = this.findTopicPartitionMetadata(request.topic);
      const leaderless = new Set(metadata.filter(({ leader }) => leader < 0).map(({ partitionId }) => partitionId));
      return { ...request, partitions: request.partitions.filter(({ partition }) => !leaderless.has(partition)) };
    });
    const answers = await fetchOffsets.call(this, withLeaders);
    return topics.map(({ topic }) => answers.find((answer) => answer.topic === topic) ?? { topic, partitions: [] });
  };
}

export function repairKafkajs(): void {
  stopIdleTimer();
  filterAbortedTransactions();
  passEmptiedBatches();
  tolerateLeaderlessPartitions();
}

interface Encoder {
  writeUVarInt(value: number): Encoder;
  writeUVarIntString(value: string): Encoder;
  writeBuffer(value: Buffer): Encoder;
  writeBoolean(value: boolean): Encoder;
}

interface Decoder {
  offset: number;
  forward(bytes: number): void;
  readUVarInt(): number;
}

interface BrokerInternals {
  versions: Record<number, { maxVersion: number } | undefined>;
  connectionPool: { send<T>(exchange: { request: object; response: ResponseReader<T> }): Promise<T> };
}

interface ResponseReader<T> {
  decode(bytes: Buffer): T;
  parse(decoded: T): T;
}

const Encoder = internal('kafkajs/src/protocol/encoder') as new () => Encoder;
const Decoder = internal('kafkajs/src/protocol/decoder') as new (bytes: Buffer) => Decoder;
const METADATA_WITH_IDS = { apiKey: 3, apiVersion: 10, apiName: 'Metadata' };
const NO_TOPIC_ID = Buffer.alloc(16);

/** In this version of the protocol a list's length is written plus one, and each structure ends with a count of tags. */
function encodeMetadataRequest(topics: string[]): Encoder {
  const request = new Encoder().writeUVarInt(0).writeUVarInt(topics.length + 1);
  for (const topic of topics) request.writeBuffer(NO_TOPIC_ID).writeUVarIntString(topic).writeUVarInt(0);
  // Make no topic, and list no rights on the cluster or the topics.
  return request.writeBoolean(false).writeBoolean(false).writeBoolean(false).writeUVarInt(0);
}

function decodeTopicIds(bytes: Buffer): Map<string, string> {
  const input = new Decoder(bytes);
  const take = (length: number): Buffer => (input.forward(length), bytes.subarray(input.offset - length, input.offset));
  const length = (): number => Math.max(0, input.readUVarInt() - 1);
  const text = (): string => take(length()).toString();
  const skipTags = (): void => {
    for (let tags = input.readUVarInt(); tags > 0; tags--) {
      input.readUVarInt();
      take(input.readUVarInt());
    }
  };
  const eachItem = (read: () => void): void => {
    for (let items = length(); items > 0; items--) {
      read();
      skipTags();
    }
  };

  const ids = new Map<string, string>();
  skipTags();
  take(4); // throttle time
  eachItem(() => [take(4), text(), take(4), text()]); // brokers: id, host, port, rack
  text(); // cluster id
  take(4); // controller id
  eachItem(() => {
    const [errorCode, topic, id] = [take(2).readInt16BE(), text(), take(16)];
    if (errorCode !== 0) throw new Error(`the broker answers with error ${errorCode} for the topic ${topic}`);
    if (!id.equals(NO_TOPIC_ID)) ids.set(topic, id.toString('base64url'));
    take(1); // whether it is internal
    // Partitions: error, index, leader and epoch, then all replicas, those in sync and those offline.
    eachItem(() => [take(14), take(4 * length()), take(4 * length()), take(4 * length())]);
    take(4); // rights
  });
  return ids;
}

/**
 * The id is all that tells a topic from an earlier one of the same name. It comes with version 10 of the Metadata
 * request, which kafkajs does not speak. Empty for a broker that has no ids (before Kafka 2.8).
 */
export async function fetchTopicIds(broker: Broker, topics: string[]): Promise<Map<string, string>> {
  const { versions, connectionPool } = broker as Broker & BrokerInternals;
  if ((versions[METADATA_WITH_IDS.apiKey]?.maxVersion ?? 0) < METADATA_WITH_IDS.apiVersion) return new Map();
  return connectionPool.send({
    request: { ...METADATA_WITH_IDS, encode: () => encodeMetadataRequest(topics) },
    response: { decode: decodeTopicIds, parse: (ids) => ids },
  });
}
