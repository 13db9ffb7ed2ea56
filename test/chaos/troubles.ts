import { statfsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { run, waitFor, type Kafka, type Postgres, type SmallDisk } from '../harness/index.js';
import type { Fault } from './faults.js';
import type { LossReason } from './ledger.js';
import { allAlone } from './node.js';
import type { Rig } from './rig.js';
import { gapSigns, NO_LEADER_SIGNS, prometheusOf, unwritableSigns, watch, type Signs } from './signs.js';
import { PARTITIONS } from './topic-writer.js';

/** It takes memory only for what it holds. */
export const DISK_MEGABYTES = 8192;
const FILLER_MEGABYTES = 16;
const NOTICE_WITHIN_MS = 30_000;
/** What is destroyed unread tries nothing else, so a larger backlog is left to be read. */
const MOST_DESTROYED = 2000;

/** A fault that the service cannot mend: it lasts until someone ends it, or it destroys records. */
export interface Trouble {
  name: string;
  signs: Signs;
  /** Gives the time from which it kept messages from being recorded. */
  begin(): Promise<number>;
  /** False while it could not be told from an earlier one, or would spoil the run. */
  mayBegin?(): Promise<boolean>;
  end(): Promise<void>;
}

/** The service promises no gap for a partition that it has never held, so faults wait for this. */
export async function untilConsuming({ database }: Rig): Promise<void> {
  const isEachHeld = async (): Promise<boolean> =>
    (await database.query('SELECT FROM kafka_positions')).length === PARTITIONS;
  await waitFor(isEachHeld, { what: 'the servers to hold every partition' });
}

/** Lets the trouble last until its alert fires, or for a minute. */
export async function hold(rig: Rig, trouble: Trouble): Promise<void> {
  const { name, signs } = trouble;
  const earlierSigns = `(${signs.metric}) or ${signs.alert}`;
  const what = `the signs of an earlier trouble to end: ${earlierSigns}`;
  await waitFor(async () => !(await prometheusOf(rig).isTrue(earlierSigns)), { what });
  try {
    await watch(rig, name, signs, await trouble.begin());
  } finally {
    await trouble.end();
  }
}

/** The trouble as a fault of a few seconds, to overlap with others. */
export function briefly(trouble: Trouble): Fault {
  return {
    name: trouble.name,
    async strike(lasting) {
      if ((await trouble.mayBegin?.()) === false) return false;
      try {
        await trouble.begin();
        await sleep(lasting(1000, 8000));
      } finally {
        await trouble.end();
      }
      return true;
    },
  };
}

export function readOnlyDatabase(postgres: Postgres): Trouble {
  return {
    name: 'read-only database',
    signs: unwritableSigns(/read-only/),
    begin: () => postgres.setReadOnly(true).then(Date.now),
    end: () => postgres.setReadOnly(false),
  };
}

export function fullDisk(disk: SmallDisk): Trouble {
  const resize = (megabytes: number): Promise<string> =>
    run('mount', ['-o', `remount,size=${megabytes}m`, disk.folder]);
  return {
    name: 'full disk',
    signs: unwritableSigns(/No space left on device/),
    async begin() {
      // Shrinking it first leaves little to fill.
      const { blocks, bfree, bsize } = statfsSync(disk.folder);
      await resize(Math.ceil(((blocks - bfree) * bsize) / 2 ** 20) + FILLER_MEGABYTES);
      disk.fill();
      return Date.now();
    },
    async end() {
      disk.free();
      await resize(DISK_MEGABYTES);
    },
  };
}

export function brokerAway(broker: Kafka): Trouble {
  return {
    name: 'one broker of two away',
    signs: NO_LEADER_SIGNS,
    begin: () => broker.stop('SIGKILL').then(Date.now),
    end: () => broker.start(),
  };
}

export function retentionPassesOffset(rig: Rig): Trouble {
  // It fails for a moment when a partition changes its leader.
  const deleteRecords = (): Promise<unknown> => waitFor(() => rig.topic.deleteRecords().then(() => true));
  return { name: 'retention passes the offset', ...loss(rig, 'records_deleted', deleteRecords) };
}

export function topicMadeAgain(rig: Rig): Trouble {
  return { name: 'topic made again', ...loss(rig, 'topic_recreated', () => rig.topic.recreate()) };
}

/** Pauses every server, so that each partition holds unread records when `destroy` drops them all, and new ones after. */
function loss(rig: Rig, reason: LossReason, destroy: () => Promise<unknown>): Omit<Trouble, 'name'> {
  const { nodes, ledger, database, writer } = rig;
  const lose = async (): Promise<void> => {
    for (const node of nodes) node.signal('SIGSTOP');
    // A fetch that was already waiting still brings the first of these.
    await writer.writtenEverywhere();
    await writer.writtenEverywhere();
    await writer.holdDuring(async () => {
      ledger.loseRecords(reason);
      await destroy();
    });
    await writer.writtenEverywhere();
  };
  const thaw = (): void => nodes.forEach((node) => node.signal('SIGCONT'));
  const isNoticedEverywhere = async (): Promise<boolean> => {
    const partitions = await database.query(
      `SELECT DISTINCT data::json ->> 'partition' FROM events WHERE type = 'IntakeGapDetected' AND occurred_at >= $1`,
      [new Date(ledger.losses.at(-1)?.at ?? 0)],
    );
    return partitions.length === PARTITIONS && !rig.isStandbyBehind;
  };
  const isBacklogSmall = async (): Promise<boolean> => {
    const [{ read }] = await database.query('SELECT sum(next_offset)::int AS read FROM kafka_positions');
    return writer.written - read < MOST_DESTROYED;
  };
  const mayBegin = async (): Promise<boolean> =>
    (await isBacklogSmall()) && (ledger.losses.length === 0 || isNoticedEverywhere());
  return {
    signs: gapSigns({ reason }),
    begin: () => allAlone(nodes, () => lose().finally(thaw)).then(Date.now),
    // Each gap must belong to one loss. The checker reports a gap that never comes.
    mayBegin: () => mayBegin().catch(() => false),
    end: async () => void (await waitFor(isNoticedEverywhere, { timeoutMs: NOTICE_WITHIN_MS }).catch(() => false)),
  };
}
