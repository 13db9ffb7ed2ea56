import {
  createDatabase,
  createTopic,
  freePort,
  startProxy,
  TEST_ENV,
  type Env,
  type Kafka,
  type Postgres,
  type TestDatabase,
  type Topic,
} from '../harness/index.js';
import { Dice } from './dice.js';
import { Ledger } from './ledger.js';
import { Node } from './node.js';
import { Receivers } from './receivers.js';

export const REQUEST_TIMEOUT_MS = 3000;
export const LEASE_MS = REQUEST_TIMEOUT_MS + 10_000;
export const RETRIES = 5;

/** Everything that takes part in a run. */
export interface Rig {
  dice: Dice;
  database: TestDatabase;
  /** Null in a run over HTTP alone. */
  topic: Topic | null;
  nodes: [Node, ...Node[]];
  receivers: Receivers;
  ledger: Ledger;
  /** Exits, hangs and answers of the servers that no fault excuses. */
  incidents: string[];
}

export interface RigOptions {
  seed: number;
  servers: number;
  postgres: Postgres;
  kafka?: Kafka;
}

export async function buildRig({ seed, servers, postgres, kafka }: RigOptions): Promise<Rig> {
  const database = await createDatabase(postgres.url);
  const topic = kafka ? await createTopic({ brokers: kafka.brokers, partitions: 6 }) : null;
  const incidents: string[] = [];
  const newNode = async (number: number): Promise<Node> => {
    const link = await startProxy(database.url);
    const env: Env = {
      ...TEST_ENV,
      ...topic?.env,
      PORT: String(await freePort()),
      DATABASE_URL: link.through(database.url),
      REQUEST_TIMEOUT: `${REQUEST_TIMEOUT_MS}ms`,
      RETRY_SCHEDULE: Array(RETRIES).fill('300ms').join(','),
      LOG_LEVEL: 'warn',
    };
    return new Node(`server ${number}`, env, link, incidents);
  };
  const nodes: Rig['nodes'] = [await newNode(1)];
  while (nodes.length < servers) nodes.push(await newNode(nodes.length + 1));
  await Promise.all(nodes.map((node) => node.start()));

  const dice = new Dice(seed);
  const receivers = new Receivers(dice);
  const ledger = new Ledger(dice);
  await ledger.openAccounts(nodes[0].api, receivers);
  return { dice, database, topic, nodes, receivers, ledger, incidents };
}
