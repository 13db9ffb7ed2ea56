// Everything that reaches into kafkajs's source, because its public API cannot do it. package.json pins the exact
// version, and kafkajs-repairs.test.ts fails when that source changes.
import { createRequire } from 'node:module';

import type { Broker, Cluster } from 'kafkajs';
import type { AbortedTransaction } from './fetching/aborted-batches.js';
import type { RecordBatch } from './fetching/record-batches.js';

const internal = createRequire(import.meta.url);

interface RequestQueue {
  throttledUntil: number;
  maybeThrottle: (this: RequestQueue, ms: number | null | undefined) => void;
  checkPendingRequests: () => void;
  scheduleCheckPendingRequests: () => void;
}

/**
 * Left alone, each connection runs a 1 ms timer for ever, with nothing to send (tulios/kafkajs#1704), and waits out a
 * broker's throttling by the host's clock, which can jump.
 */
function throttleByTimer(): void {
  const { prototype } = internal('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  prototype.scheduleCheckPendingRequests = () => undefined;
  prototype.maybeThrottle = function (ms) {
    if (!ms || ms < 0) return;
    this.throttledUntil = Infinity;
    setTimeout(() => {
      this.throttledUntil = -1;
      this.checkPendingRequests();
    }, ms).unref();
  };
}

interface ConsumerGroup {
  lastRequest: number;
  heartbeat: (this: ConsumerGroup, options: { interval: number }) => Promise<void>;
}

/** kafkajs spaces heartbeats by the host's clock, so it would send none for as long as that has jumped back. */
function heartbeatByMonotonicClock(): void {
  const { prototype } = internal('kafkajs/src/consumer/consumerGroup') as { prototype: ConsumerGroup };
  const { heartbeat } = prototype;
  const answeredAt = new WeakMap<ConsumerGroup, number>();
  prototype.heartbeat = async function (options) {
    if (performance.now() - (answeredAt.get(this) ?? -Infinity) < options.interval) return;
    this.lastRequest = -Infinity;
    await heartbeat.call(this, options);
    answeredAt.set(this, performance.now());
  };
}

export type FetchRequest = Parameters<Broker['fetch']>[0];

export interface FetchedRecord {
  offset: string;
  isControlRecord: boolean;
}

export interface FetchedPartition<Messages> {
  partition: number;
  abortedTransactions: AbortedTransaction[];
  messages: Messages;
}

export interface FetchResponse<Messages> {
  clientSideThrottleTime?: number;
  responses: { topicName: string; partitions: FetchedPartition<Messages>[] }[];
}

/** kafkajs unpacks all that a fetch brings at once. With this it leaves the bytes as they are, for `fetching/`. */
function leaveFetchesEncoded(): void {
  const path = internal.resolve('kafkajs/src/protocol/requests/fetch/v4/decodeMessages');
  internal(path);
  // The module is a bare function, which kafkajs loads at its first fetch.
  Object.assign(internal.cache[path] ?? {}, { exports: (input: Decoder) => input.readBytes() ?? Buffer.alloc(0) });
}

type DecodeRecord = (input: Decoder, batch: object) => FetchedRecord;
type DecodeMessageSet = (input: Decoder, size: number) => Promise<FetchedRecord[]>;

const recordDecoder = internal('kafkajs/src/protocol/recordBatch/record/v0/decoder') as DecodeRecord;
const LOG_APPEND_TIME = 1;

export function decodeRecord(bytes: Buffer, { firstOffset, firstTimestamp, appendedAt }: RecordBatch): FetchedRecord {
  // kafkajs takes the time of the batch in place of the record's only if it is given one.
  const times = { firstTimestamp, timestampType: LOG_APPEND_TIME, maxTimestamp: appendedAt };
  return recordDecoder(new Decoder(bytes), { firstOffset: String(firstOffset), ...times });
}

/** What producers wrote before Kafka 0.11. */
export function decodeOlderFormat(bytes: Buffer): Promise<FetchedRecord[]> {
  return (internal('kafkajs/src/protocol/messageSet/decoder') as DecodeMessageSet)(new Decoder(bytes), bytes.length);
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

interface BrokerPool {
  findConnectedBroker(): Promise<{ nodeId: number }>;
  withBroker: (
    this: BrokerPool,
    ask: (found: { nodeId: number; broker: object }) => Promise<unknown>,
  ) => Promise<unknown>;
}

/** kafkajs asks a broker at random for the group's coordinator, and gives up if it cannot connect to that one. */
function askConnectedBroker(): void {
  const { prototype } = internal('kafkajs/src/cluster/brokerPool') as { prototype: BrokerPool };
  const { withBroker } = prototype;
  prototype.withBroker = async function (ask) {
    const broker = await this.findConnectedBroker();
    return ask({ nodeId: broker.nodeId, broker }).catch(() => withBroker.call(this, ask));
  };
}

interface Runner {
  running: boolean;
  fetch: (this: Runner, nodeId: string) => Promise<unknown>;
}

/**
 * When the set of brokers changes, kafkajs starts its fetch loops anew, even if it was stopped meanwhile. Their fetches
 * then return at once, for ever, and freeze the process. An error ends them.
 */
function endFetchingWhenStopped(): void {
  const { prototype } = internal('kafkajs/src/consumer/runner') as { prototype: Runner };
  const { fetch } = prototype;
  prototype.fetch = function (nodeId) {
    return this.running ? fetch.call(this, nodeId) : Promise.reject(new Error('the consumer has stopped'));
  };
}

export function repairKafkajs(): void {
  throttleByTimer();
  heartbeatByMonotonicClock();
  leaveFetchesEncoded();
  tolerateLeaderlessPartitions();
  askConnectedBroker();
  endFetchingWhenStopped();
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
  readBytes(): Buffer | null;
}

interface BrokerInternals {
  versions: Record<number, { maxVersion: number } | undefined>;
  listOffsets(request: { isolationLevel: number; topics: object[] }): Promise<{ responses: Offsets }>;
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

export type Offsets = {
  topic: string;
  partitions: { partition: number; offset: string; metadata?: string | null }[];
}[];

/** Of the partitions whose leader can be reached. kafkajs's own never looks past a transaction that is still open. */
export async function listOffsets(
  cluster: Cluster,
  names: string[],
  timestamp: number,
  withUncommitted: boolean,
): Promise<Offsets> {
  const answers = cluster.getNodeIds().map(async (nodeId) => {
    const topics = names.flatMap((topic) => {
      const led = cluster.findTopicPartitionMetadata(topic).filter(({ leader }) => leader === Number(nodeId));
      const partitions = led.map(({ partitionId }) => ({ partition: partitionId, timestamp }));
      return partitions.length > 0 ? [{ topic, partitions }] : [];
    });
    if (topics.length === 0) return [];
    const broker = await cluster.findBroker({ nodeId: String(nodeId) }).catch(() => null);
    if (!broker) return [];
    const request = { isolationLevel: withUncommitted ? 0 : 1, topics };
    return (await (broker as Broker & BrokerInternals).listOffsets(request)).responses;
  });
  return (await Promise.all(answers)).flat();
}
