import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { eventJson, type StoredEvent } from '#event-store';
import { Database, QueryOf } from '#platform';
import { coveredSize } from '../checkpoint/get-checkpoint.js';
import { Archive } from '../history/archive.js';
import { History } from '../history/history.js';
import { leafOf } from '../tree/leaf.js';
import { proveEvents } from '../tree/prove-events.js';
import { completeSubtrees, leafSpan, treeSpan } from '../tree/spans.js';
import { attemptRows, CSV_HEADER, isAttempt } from './attempts-csv.js';
import { writeEventLine } from './export-line.js';

/** The server that answers also sends webhooks, so a page must not hold its event loop for long. */
const EVENTS_A_PAGE = 500;

export interface ExportRequest {
  format: 'jsonl' | 'csv';
  after: number;
  /** The size of the checkpoint that will close the export. */
  size?: number;
  /** That checkpoint is the latest that a witness cosigned. */
  witnessed?: boolean;
  accountId?: string;
  /** This page begins a file, so it needs a heading, or what it takes to verify it without earlier events. */
  first: boolean;
}

export interface ExportPage {
  lines: string[];
  next_cursor: string | null;
}

/** One page of an export. Pages hold no transaction open, and a failed one can simply be asked for again. */
export class ExportEvents extends QueryOf<{ request: ExportRequest }, ExportPage>() {}

@QueryHandler(ExportEvents)
export class ExportEventsHandler implements IQueryHandler<ExportEvents> {
  constructor(
    private readonly database: Database,
    private readonly history: History,
    private readonly archive: Archive,
  ) {}

  async execute({
    request: { format, after, size: asked, witnessed, accountId, first },
  }: ExportEvents): Promise<ExportPage> {
    const { history } = this;
    const size = await this.database.read((session) => coveredSize(session, 'size', asked, witnessed));
    const upTo = accountId === undefined ? size : Math.min(size, await this.archive.reach(accountId, after));
    const events = await history.events({ after, before: upTo + 1, accountId, limit: EVENTS_A_PAGE });
    const reached = events[EVENTS_A_PAGE - 1]?.position ?? upTo;
    const next_cursor = reached < size ? String(reached) : null;
    if (format === 'csv') return { lines: await csvLines(history, events, first), next_cursor };
    if (accountId !== undefined) return { lines: await provedLines(history, events, size), next_cursor };
    return { lines: await plainLines(history, events, first ? Math.min(after, size) : 0), next_cursor };
  }
}

async function csvLines(history: History, events: readonly StoredEvent[], first: boolean): Promise<string[]> {
  const attempts = events.filter(isAttempt);
  const begun = events.filter(({ version }) => version === 1);
  const known = new Set(begun.map(({ stream }) => stream));
  const earlier = await history.firstEvents(attempts.flatMap(({ stream }) => (known.has(stream) ? [] : stream)));
  const requests = [...earlier, ...begun.filter(({ type }) => type === 'DeliveryRequested')];
  const rows = attemptRows(attempts.map(eventJson), requests.map(eventJson));
  return first ? [CSV_HEADER, ...rows] : rows;
}

/** Each leaf's hash is taken from the tree, not from the row: a row changed since then shows in the export as changed. */
async function plainLines(history: History, events: readonly StoredEvent[], skipped: number): Promise<string[]> {
  const earlier = completeSubtrees(treeSpan(skipped));
  const tiles = await history.tiles([...earlier, ...events.map(({ position }) => leafSpan(position))]);
  return events.map((event, i) =>
    writeEventLine(leafOf(event), {
      leafHash: tiles.hashOf(leafSpan(event.position)),
      earlier: i === 0 && skipped > 0 ? earlier.map((span) => tiles.hashOf(span)) : undefined,
    }),
  );
}

async function provedLines(history: History, events: readonly StoredEvent[], size: number): Promise<string[]> {
  return (await proveEvents(history, events, size)).map(({ event, leafHash, hashes }) =>
    writeEventLine(leafOf(event), { leafHash, proof: { size, hashes } }),
  );
}
