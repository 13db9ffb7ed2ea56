import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { runCli, TEST_ENV, waitFor } from '../harness/index.js';
import type { Failover } from './failover.js';
import type { DroppedRecord, Entry, Loss, Place } from './ledger.js';
import type { ProcessExit } from './node.js';
import { PROBE_ACCOUNT, type ProbePost } from './probe.js';
import type { Post } from './receivers.js';
import type { Rig } from './rig.js';
import { gapSigns, watch, type Sighting } from './signs.js';

/** Several leases: with no progress for this long, the service is stuck. */
const STUCK_AFTER_MS = 90_000;

/** Each replay unpacks archived segments, so only a sample is asked for. */
const MOST_REPLAYS = 300;
const REPLAYED_ONE_IN = 100;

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
  heldByKafka: ReadonlySet<string>;
  sentOverHttp: ReadonlyMap<string, number>;
  places: ReadonlyMap<string, readonly Place[]>;
  losses: readonly Loss[];
  failovers: readonly Failover[];
  probePosts: readonly ProbePost[];
  orderedEndpoints: ReadonlySet<string>;
  posts: readonly Post[];
  /** In order of position. */
  events: readonly StoredEvent[];
  /** How many of them had left the database. */
  archivedEvents: number;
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
async function settle({ topic, database, nodes, probe, incidents }: Rig): Promise<void> {
  await topic.consumed(2 * STUCK_AFTER_MS).catch(() => incidents.push('the topic was not consumed to its end'));
  await probe.resume();
  let last = { position: '', at: 0 };
  for (;;) {
    const [{ position, busy }] = await database.query(
      'SELECT (SELECT position FROM event_counter) AS position, EXISTS (SELECT FROM open_deliveries) AS busy',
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
    const loss = rig.ledger.losses.findLast((each) => each.reason === data.reason && each.at <= at);
    await watch(rig, stream, signs, Math.floor(at), loss?.at);
  }
}

/** The database's events and, read as anyone could, those that only the archive has. */
async function readHistory({ database, archiveUrl }: Rig): Promise<{ events: StoredEvent[]; archived: StoredEvent[] }> {
  const here = await database.query<StoredEvent>(SELECT_EVENTS);
  const positions = new Set(here.map(({ position }) => position));
  const names = archiveUrl ? readdirSync(new URL(archiveUrl)).filter((name) => name.endsWith('.gz')) : [];
  const archived = names
    .flatMap((name) =>
      gunzipSync(readFileSync(new URL(`${archiveUrl}/${name}`)))
        .toString()
        .split('\n')
        .slice(0, -2),
    )
    .map((line) => JSON.parse(line))
    .filter(({ position }) => !positions.has(position))
    .map((event) => ({ ...event, at: Date.parse(event.occurred_at) }));
  return { events: [...here, ...archived].sort((a, b) => a.position - b.position), archived };
}

/** From the lists. Of the deliveries that have left them, an even sample is replayed and the rest are `archived`. */
async function readStatuses(rig: Rig): Promise<Map<string, string>> {
  const api = await Promise.any(rig.nodes.map((node) => waitFor(async () => (await node.isReady()) && node.api)));
  const statuses = new Map<string, string>();
  for (const account of rig.ledger.accounts) {
    for (const { id, status } of await api.list(`/v1/accounts/${account.id}/deliveries`)) statuses.set(id, status);
  }
  const { archived } = await readHistory(rig);
  const unlisted = archived.filter(
    ({ stream, type, account_id }) =>
      type === 'DeliveryRequested' && account_id !== PROBE_ACCOUNT && !statuses.has(stream),
  );
  for (const [i, { stream }] of unlisted.entries()) {
    const isSampled = i % Math.max(REPLAYED_ONE_IN, Math.ceil(unlisted.length / MOST_REPLAYS)) === 0;
    statuses.set(stream, isSampled ? (await api.get(`/v1/audit/deliveries/${stream}`)).body.state?.status : 'archived');
  }
  return statuses;
}

/** Ends the run: lets it settle, reads what the service says happened, and stops the servers. */
export async function gatherEvidence(rig: Rig): Promise<Evidence> {
  const { database, nodes, ledger, receivers, incidents, sightings } = rig;
  const noteFailureOf = (what: string) => (error: unknown) => void incidents.push(`${what} failed: ${String(error)}`);
  await settle(rig).catch(noteFailureOf('waiting for the service'));
  if (rig.prometheus) await watchGaps(rig).catch(noteFailureOf('asking Prometheus'));
  const statuses =
    (await readStatuses(rig).catch(noteFailureOf('reading the deliveries'))) ?? new Map<string, string>();
  await Promise.all(nodes.map((node) => node.stop('SIGTERM')));
  const { events, archived } = await readHistory(rig);
  const { code, stdout, stderr } = await runCli(['audit', 'verify'], {
    command: nodes[0].command,
    env: {
      ...TEST_ENV,
      DATABASE_URL: database.url,
      ...(rig.archiveUrl && { ARCHIVE_URL: rig.archiveUrl, ARCHIVE_AFTER: '1d' }),
    },
  });
  const audit = { passed: code === 0, output: (stdout + stderr).trim() };
  const { accepted, dropped, heldByKafka, sentOverHttp, places, losses, orderedEndpoints } = ledger;
  const exits = nodes.flatMap((node) => node.exits);
  return {
    accepted,
    dropped,
    heldByKafka,
    sentOverHttp,
    places,
    losses,
    failovers: rig.failovers,
    probePosts: rig.probe.posts,
    orderedEndpoints,
    posts: receivers.posts,
    events,
    archivedEvents: archived.length,
    statuses,
    audit,
    incidents,
    sightings,
    exits,
  };
}
