import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { TRANSACTIONS, trapCommit } from '../faults/commit-trap.js';
import type { Kafka, Postgres, Topic } from '../harness/index.js';
import { allAlone, type Node } from './node.js';
import { LEASE_MS, type Rig } from './rig.js';

/** A number of milliseconds in that range, which the seed decides. */
type Lasting = (least: number, most: number) => number;

export interface Fault {
  name: string;
  /** Does the harm and undoes it. Gives false if it found nothing to hit, and then does not count. */
  strike(lasting: Lasting): Promise<boolean | void>;
}

/** The faults that can befall one part. They come one after another, while those of other parts overlap them. */
export interface Target {
  name: string;
  /** The range of the quiet time before each fault, in milliseconds. */
  rest: [number, number];
  faults: Fault[];
}

export function processTarget(node: Node, { incidents }: Rig): Target {
  const restart = (signal: 'SIGKILL' | 'SIGTERM') => () => node.alone(() => node.stop(signal).then(() => node.start()));
  const pause = (least: number, most: number) => (lasting: Lasting) =>
    node.alone(async () => {
      node.signal('SIGSTOP');
      await sleep(lasting(least, most));
      node.signal('SIGCONT');
    });
  const stepClock = (lasting: Lasting) =>
    node.alone(async () => {
      for (let step = 0; step < 4; step++) {
        node.signal('SIGUSR2');
        await sleep(lasting(500, 1500));
      }
    });
  const stallLog = (lasting: Lasting) =>
    node.alone(() =>
      node.withLogUnread(async () => {
        await sleep(lasting(3000, 9000));
        const answer = await Promise.race([
          node.api.get('/health/live').catch(() => 'cut'),
          sleep(LEASE_MS, null, { ref: false }),
        ]);
        if (!answer) incidents.push(`${node.name} froze while nothing read its log`);
      }),
    );
  return {
    name: node.name,
    rest: [2000, 14_000],
    faults: [
      { name: 'SIGKILL', strike: restart('SIGKILL') },
      { name: 'SIGTERM', strike: restart('SIGTERM') },
      { name: 'SIGSTOP for less than a lease', strike: pause(500, LEASE_MS / 2) },
      { name: 'SIGSTOP for longer than a lease', strike: pause(LEASE_MS + 1000, LEASE_MS + 4000) },
      { name: 'clock stepped ahead and back', strike: stepClock },
      { name: 'log reader stalled', strike: stallLog },
    ],
  };
}

export function linkTarget(node: Node): Target {
  const { name, link } = node;
  const loseAnswer = (then: 'cut' | 'hang') => async (lasting: Lasting) => {
    const markers = Object.values(TRANSACTIONS);
    const trapped = await trapCommit(node, markers[lasting(0, markers.length - 1)] ?? '', 5000);
    if (!trapped) return false;
    await sleep(then === 'cut' ? 100 : lasting(2000, 14_000));
    trapped.cut();
    return true;
  };
  return {
    name: `${name}'s link`,
    rest: [2000, 14_000],
    faults: [
      {
        name: 'connections cut',
        async strike() {
          const found = link.links.length > 0;
          link.cut();
          return found;
        },
      },
      {
        name: 'connections left hanging',
        async strike(lasting) {
          link.freeze();
          await sleep(lasting(2000, 14_000));
          const found = link.links.length > 0;
          link.restore();
          return found;
        },
      },
      { name: 'cut between COMMIT and its answer', strike: loseAnswer('cut') },
      { name: 'hang between COMMIT and its answer', strike: loseAnswer('hang') },
    ],
  };
}

export function postgresTarget(postgres: Postgres, { database }: Rig, more: Fault[]): Target {
  return {
    name: 'Postgres',
    rest: [4000, 24_000],
    faults: [
      {
        name: 'Postgres stopped at once',
        async strike(lasting) {
          await postgres.stop('immediate');
          await sleep(lasting(0, 4000));
          await postgres.start();
        },
      },
      {
        name: 'backends terminated',
        async strike() {
          const terminated = await database.query(
            `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'pdfrelay-webhooks'`,
          );
          return terminated.length > 0;
        },
      },
      ...more,
    ],
  };
}

/** A stranger joins the group, takes partitions, commits nothing, and leaves. */
async function visitGroup(topic: Topic, stayMs: number): Promise<boolean> {
  const client = new kafkajs.Kafka({ brokers: [topic.brokers], logLevel: kafkajs.logLevel.NOTHING });
  const retry = { restartOnFailure: () => Promise.resolve(false) };
  const stranger = client.consumer({ groupId: topic.groupId, sessionTimeout: 10_000, maxWaitTimeInMs: 500, retry });
  let joined = false;
  stranger.on(stranger.events.GROUP_JOIN, () => (joined = true));
  try {
    await stranger.connect();
    await stranger.subscribe({ topics: [topic.name] });
    await stranger.run({ autoCommit: false, eachBatch: async () => undefined });
    await sleep(stayMs);
    return joined;
  } finally {
    await stranger.disconnect();
  }
}

/** Kafka moves a group's offsets only while it has no members, so every server stops for it. */
function rewind(topic: Topic, nodes: Node[]): Promise<void> {
  return allAlone(nodes, async () => {
    await Promise.all(nodes.map((node) => node.stop('SIGTERM')));
    // A member that was stopped as it joined stays in the group for up to a minute, which is as long as one try waits.
    await topic
      .rewind()
      .catch(() => topic.rewind())
      .finally(() => Promise.all(nodes.map((node) => node.start())));
  });
}

export function kafkaTarget(kafka: Kafka, { topic, nodes }: Rig, more: Fault[]): Target {
  return {
    name: 'Kafka',
    rest: [4000, 24_000],
    faults: [
      { name: 'broker killed', strike: () => kafka.restart('SIGKILL') },
      { name: 'broker restarted', strike: () => kafka.restart('SIGTERM') },
      { name: 'rebalance', strike: (lasting) => visitGroup(topic, lasting(500, 3000)) },
      { name: 'offsets rewound to the start', strike: () => rewind(topic, nodes) },
      ...more,
    ],
  };
}
