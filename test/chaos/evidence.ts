import { setTimeout as sleep } from 'node:timers/promises';
import { runCli, TEST_ENV, waitFor } from '../harness/index.js';
import type { Entry } from './ledger.js';
import type { Post } from './receivers.js';
import type { Rig } from './rig.js';

/** Several leases: with no progress for this long, the service is stuck. */
const STUCK_AFTER_MS = 90_000;

export interface StoredEvent {
  position: number;
  stream: string;
  version: number;
  type: string;
  account_id: string | null;
  data: Record<string, any>;
}

/** Three independent stories of one run: the publisher's, the receivers' and the service's. */
export interface Evidence {
  accepted: ReadonlyMap<string, Entry>;
  posts: readonly Post[];
  /** In order of position. */
  events: readonly StoredEvent[];
  /** Each delivery's status as the API shows it. */
  statuses: ReadonlyMap<string, string>;
  audit: { passed: boolean; output: string };
  incidents: readonly string[];
}

/** Waits, with no help to the service, until it has nothing left to do or has stopped doing it. */
async function settle({ topic, database, nodes, incidents }: Rig): Promise<void> {
  await topic?.consumed(2 * STUCK_AFTER_MS).catch(() => incidents.push('the topic was not consumed to its end'));
  let last = { position: '', at: 0 };
  for (;;) {
    const [{ position, busy }] = await database.query(
      'SELECT (SELECT max(position) FROM events) AS position, EXISTS (SELECT FROM queue) AS busy',
    );
    if (position !== last.position) last = { position, at: performance.now() };
    if (!busy || performance.now() - last.at > STUCK_AFTER_MS) break;
    await sleep(250);
  }
  for (const { name, api } of nodes) {
    const isReady = async (): Promise<boolean> => (await api.get('/health/ready')).status === 200;
    await waitFor(isReady).catch(() => incidents.push(`${name} did not become ready again`));
  }
}

/** Ends the run: lets it settle, reads what the service says happened, and stops the servers. */
export async function gatherEvidence(rig: Rig): Promise<Evidence> {
  const { database, nodes, ledger, receivers, incidents } = rig;
  await settle(rig);
  const statuses = new Map<string, string>();
  const api = await Promise.any(nodes.map((node) => node.api.get('/health/live').then(() => node.api)));
  for (const account of ledger.accounts) {
    for (const { id, status } of await api.list(`/v1/accounts/${account.id}/deliveries`)) statuses.set(id, status);
  }
  await Promise.all(nodes.map((node) => node.stop('SIGTERM')));
  const events = await database.query<StoredEvent>(
    'SELECT position::int, stream, version, type, account_id, data::json FROM events ORDER BY events.position',
  );
  const { code, stdout, stderr } = await runCli(['audit', 'verify'], {
    env: { ...TEST_ENV, DATABASE_URL: database.url },
  });
  const audit = { passed: code === 0, output: (stdout + stderr).trim() };
  return { accepted: ledger.accepted, posts: receivers.posts, events, statuses, audit, incidents };
}
