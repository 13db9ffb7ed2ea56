import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Child } from './child.js';
import { temporaryFolder } from './cleanup.js';
import { freePort } from './free-port.js';
import { runKafkaTool, spawnBroker } from './kafka-jars.js';
import { withAdmin } from './topics.js';

export interface KafkaOptions {
  port?: number;
  /** Listeners beside the plain one, by security protocol: `{ SASL_SSL: 'localhost:19093' }`. */
  listeners?: Record<string, string>;
  properties?: Properties;
  /** More arguments for formatting the storage, such as `--add-scram`. */
  formatArguments?: string[];
  /** For what Kafka reads only from system properties. */
  jvmFlags?: string[];
}

const EVERY_NODE = {
  'listener.security.protocol.map': 'CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL',
  'controller.listener.names': 'CONTROLLER',
  'auto.create.topics.enable': false,
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'transaction.state.log.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'log.cleaner.dedupe.buffer.size': 4 << 20,
  'log.index.size.max.bytes': 1 << 20,
  // Tests write records with old timestamps, which retention by time would delete under them.
  'log.retention.ms': -1,
  // A killed broker is let back in only after its session has run out.
  'broker.heartbeat.interval.ms': 1000,
  'broker.session.timeout.ms': 6000,
};

type Properties = Record<string, string | number | boolean>;

/** What the nodes of one cluster share. */
interface Cluster {
  id: string;
  properties: Properties;
  jvmFlags?: string[];
  nodes: number;
}

/** One KRaft node of Apache Kafka on loopback. It keeps its port and data from one `start` to the next. */
export class Kafka {
  private child: Child | undefined;
  private readonly folder = temporaryFolder('kafka');
  private readonly propertiesFile = join(this.folder, 'server.properties');
  readonly dataFolder = join(this.folder, 'data');
  readonly nodeId: number;

  constructor(
    readonly port: number,
    private readonly cluster: Cluster,
  ) {
    this.nodeId = ++cluster.nodes;
  }

  /** The value for KAFKA_BROKERS. */
  get brokers(): string {
    return `127.0.0.1:${this.port}`;
  }

  async format(own: Properties, formatArguments: string[] = []): Promise<void> {
    const properties = { ...this.cluster.properties, 'node.id': this.nodeId, 'log.dirs': this.dataFolder, ...own };
    const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(this.propertiesFile, lines.join(''));
    const format = ['format', `--cluster-id=${this.cluster.id}`, '-c', this.propertiesFile, ...formatArguments];
    await runKafkaTool('kafka.tools.StorageTool', format);
  }

  async start(): Promise<void> {
    this.child = await spawnBroker(this.propertiesFile, this.cluster.jvmFlags);
    // The group coordinator is the last part to come up, and only once it is asked for.
    const askCoordinator = (): Promise<unknown> =>
      withAdmin((admin) => admin.fetchOffsets({ groupId: 'is-kafka-up' }), this.brokers, { retries: 2 });
    await this.child.waitUntil('serve clients', askCoordinator, 240_000);
  }

  /** SIGKILL is a crash. */
  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM'): Promise<void> {
    await this.child?.stop(signal);
  }

  async restart(signal?: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    await this.stop(signal);
    await this.start();
  }

  /** Starts one more broker. The controller and the groups' offsets stay on the first node, so this one may go away. */
  async addBroker({ port, properties }: Pick<KafkaOptions, 'port' | 'properties'> = {}): Promise<Kafka> {
    const broker = new Kafka(port ?? (await freePort()), this.cluster);
    await broker.format({ 'process.roles': 'broker', listeners: `PLAINTEXT://${broker.brokers}`, ...properties });
    await broker.start();
    return broker;
  }
}

export async function startKafka(options: KafkaOptions = {}): Promise<Kafka> {
  const port = options.port ?? (await freePort());
  const controller = `127.0.0.1:${await freePort()}`;
  const listeners = Object.entries({ PLAINTEXT: `127.0.0.1:${port}`, CONTROLLER: controller, ...options.listeners })
    .map(([name, address]) => `${name}://${address}`)
    .join(',');
  const kafka = new Kafka(port, {
    id: randomBytes(16).toString('base64url'),
    properties: { ...EVERY_NODE, 'controller.quorum.voters': `1@${controller}` },
    jvmFlags: options.jvmFlags,
    nodes: 0,
  });
  await kafka.format(
    { 'process.roles': 'broker,controller', listeners, 'advertised.listeners': listeners, ...options.properties },
    options.formatArguments,
  );
  await kafka.start();
  return kafka;
}
