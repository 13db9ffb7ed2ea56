import {
  createDatabase,
  createTopic,
  freePort,
  startProxy,
  TEST_ENV,
  waitFor,
  type Env,
  type Kafka,
  type Postgres,
  type TestDatabase,
  type Topic,
} from '../harness/index.js';
import { Dice } from './dice.js';
import type { Failover } from './failover.js';
import { Ledger } from './ledger.js';
import { Node } from './node.js';
import { openProbe, type Probe } from './probe.js';
import { startPrometheus, type Prometheus } from './prometheus.js';
import { Receivers } from './receivers.js';
import type { Sighting } from './signs.js';
import { PARTITIONS, TopicWriter } from './topic-writer.js';

export const REQUEST_TIMEOUT_MS = 3000;
export const LEASE_MS = REQUEST_TIMEOUT_MS + 10_000;
export const RETRIES = 5;

/** Everything that takes part in a run. */
export interface Rig {
  dice: Dice;
  database: TestDatabase;
  archiveUrl: string | undefined;
  topic: Topic;
  writer: TopicWriter;
  prometheus: Prometheus | null;
  sightings: Sighting[];
  nodes: [Node, ...Node[]];
  receivers: Receivers;
  ledger: Ledger;
  probe: Probe;
  failovers: Failover[];
  /** True while whatever is written will be lost by a failover. */
  isStandbyBehind: boolean;
  /** Exits, hangs and answers of the servers that no fault excuses. */
  incidents: string[];
}

export interface RigOptions {
  seed: number;
  servers: number;
  /** Default: the one that tests share, as for `brokers`. */
  postgres?: Postgres;
  brokers?: [Kafka] | [Kafka, Kafka];
  /** How often Prometheus scrapes. Without it there is no Prometheus. */
  scrapeSeconds?: number;
  /** Over the servers' usual settings. */
  env?: Env;
  /** Default: the one that tests run. */
  command?: string;
}

/** When the second of two brokers goes, two partitions are left without a leader. */
function createTopicOn([first, second]: Kafka[]): Promise<Topic> {
  if (!first || !second) return createTopic({ brokers: first?.brokers, partitions: PARTITIONS });
  const [a, b] = [first.nodeId, second.nodeId];
  return createTopic({ brokers: first.brokers, replicas: [[a], [a], [a], [a], [b], [b]] });
}

export async function buildRig(options: RigOptions): Promise<Rig> {
  const { seed, servers, postgres, brokers, scrapeSeconds } = options;
  const [database, topic] = await Promise.all([createDatabase(postgres?.url), createTopicOn(brokers ?? [])]);
  const incidents: string[] = [];
  const newNode = async (number: number): Promise<Node> => {
    const link = await startProxy(database.url);
    const env: Env = {
      ...TEST_ENV,
      ...topic.env,
      KAFKA_BROKERS: brokers?.map((broker) => broker.brokers).join(',') ?? topic.brokers,
      PORT: String(await freePort()),
      DATABASE_URL: link.through(database.url),
      REQUEST_TIMEOUT: `${REQUEST_TIMEOUT_MS}ms`,
      RETRY_SCHEDULE: Array(RETRIES).fill('300ms').join(','),
      NODE_OPTIONS: `--import ${new URL('clock-steps.js', import.meta.url).href}`,
      ...options.env,
    };
    return new Node(`server ${number}`, env, link, incidents, options.command);
  };
  const nodes: Rig['nodes'] = [await newNode(1)];
  while (nodes.length < servers) nodes.push(await newNode(nodes.length + 1));
  const apis = nodes.map(({ api }) => api);
  const [prometheus] = await Promise.all([
    scrapeSeconds ? startPrometheus(apis, scrapeSeconds) : null,
    ...nodes.map((node) => node.start().then(() => waitFor(() => node.isReady()))),
  ]);

  const dice = new Dice(seed);
  const receivers = new Receivers(dice);
  const ledger = new Ledger(dice);
  await ledger.openAccounts(nodes[0].api, receivers);
  const writer = new TopicWriter(topic, ledger);
  return {
    dice,
    database,
    archiveUrl: options.env?.ARCHIVE_URL,
    topic,
    writer,
    prometheus,
    sightings: [],
    nodes,
    receivers,
    ledger,
    probe: await openProbe(apis),
    failovers: [],
    isStandbyBehind: false,
    incidents,
  };
}
