import { setTimeout as sleep } from 'node:timers/promises';
import { runCli, TEST_ENV, waitFor } from '../harness/index.js';
import type { DroppedRecord, Entry, Loss } from './ledger.js';
import type { ProcessExit } from './node.js';
import type { Post } from './receivers.js';
import type { Rig } from './rig.js';
import { gapSigns, watch, type Sighting } from './signs.js';

/** Several leases: with no progress for this long, the service is stuck. */
const STUCK_AFTER_MS = 90_000;

export interface StoredEvent {
  position: number;
  stream: string;
  version: number;
  type: string;
  account_id: string | null;
  /** In epoch milliseconds. */
  at: number;
  data: Record<string, any>;
}

/** Three independent stories of one run: the publisher's, the receivers' and the service's. */
export interface Evidence {
  accepted: ReadonlyMap<string, Entry>;
  dropped: ReadonlyMap<string, DroppedRecord>;
  losses: readonly Loss[];
  posts: readonly Post[];
  /** In order of position. */
  events: readonly StoredEvent[];
  /** Each delivery's status as the API shows it. */
  statuses: ReadonlyMap<string, string>;
  audit: { passed: boolean; output: string };
  incidents: readonly string[];
  sightings: readonly Sighting[];
  exits: readonly ProcessExit[];
}

const SELECT_EVENTS = `
  SELECT position::int, stream, version, type, account_id, data::json, date_part('epoch', occurred_at) * 1000 AS at
  FROM events`;

/** Waits, with no help to the service, until it has nothing left to do or has stopped doing it. */
async function settle({ topic, database, nodes, incidents }: Rig): Promise<void> {
  await topic.consumed(2 * STUCK_AFTER_MS).catch(() => incidents.push('the topic was not consumed to its end'));
  let last = { position: '', at: 0 };
  for (;;) {
    const [{ position, busy }] = await database.query(
      'SELECT (SELECT max(position) FROM events) AS position, EXISTS (SELECT FROM open_deliveries) AS busy',
    );
    if (position !== last.position) last = { position, at: performance.now() };
    if (!busy || performance.now() - last.at > STUCK_AFTER_MS) break;
    await sleep(250);
  }
  for (const node of nodes) {
    await waitFor(() => node.isReady()).catch(() => incidents.push(`${node.name} did not become ready again`));
  }
}

/** A gap never heals, so each one must show, whatever else was going on when it was recorded. */
async function watchGaps(rig: Rig): Promise<void> {
  const gaps = await rig.database.query<StoredEvent>(`${SELECT_EVENTS} WHERE type = 'IntakeGapDetected'`);
  for (const { stream, at, data } of gaps) {
    const signs = gapSigns({ reason: data.reason, partition: data.partition, from_offset: data.from_offset });
    await watch(rig, stream, signs, Math.floor(at));
  }
}

/** Ends the run: lets it settle, reads what the service says happened, and stops the servers. */
export async function gatherEvidence(rig: Rig): Promise<Evidence> {
  const { database, nodes, ledger, receivers, incidents, sightings } = rig;
  await settle(rig);
  if (rig.prometheus) await watchGaps(rig);
  const statuses = new Map<string, string>();
  const api = await Promise.any(nodes.map((node) => waitFor(async () => (await node.isReady()) && node.api)));
  for (const account of ledger.accounts) {
    for (const { id, status } of await api.list(`/v1/accounts/${account.id}/deliveries`)) statuses.set(id, status);
  }
  await Promise.all(nodes.map((node) => node.stop('SIGTERM')));
  const events = await database.query<StoredEvent>(`${SELECT_EVENTS} ORDER BY events.position`);
  const { code, stdout, stderr } = await runCli(['audit', 'verify'], {
    env: { ...TEST_ENV, DATABASE_URL: database.url },
  });
  const audit = { passed: code === 0, output: (stdout + stderr).trim() };
  const { accepted, dropped, losses } = ledger;
  const exits = nodes.flatMap((node) => node.exits);
  return { accepted, dropped, losses, posts: receivers.posts, events, statuses, audit, incidents, sightings, exits };
}
