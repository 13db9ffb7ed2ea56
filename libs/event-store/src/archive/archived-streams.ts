import type { IdPrefix } from '#platform';
import type { Comparison, Pass } from '../compare/section.js';
import type { Envelope, StoredEvent } from '../event.js';
import type { Append } from '../event-store.js';

/** The kinds of stream that leave the table. `delete_archived_events` has the same list, and refuses any other. */
const LEAVING_STREAM = /^(dlv|msg|rej|bat|era)_[0-9a-f]{32}$/;

export function mayLeave(stream: string): boolean {
  return LEAVING_STREAM.test(stream);
}

/** A stream that has left the table. */
export interface ArchivedStream<Event = StoredEvent> {
  readonly name: string;
  /** The number of the segment in which it begins. */
  readonly segment: number;
  /** In order of version. */
  readonly events: readonly Event[];
}

/** The streams of one kind, with their data parsed. The caller knows from the prefix which facts they hold. */
export function streamsOf<Fact extends { type: string; data: unknown }>(
  prefix: IdPrefix,
  streams: readonly ArchivedStream[],
): ArchivedStream<Envelope & Fact>[] {
  const parse = ({ stream, version, accountId, occurredAt, actor, type, dataText }: StoredEvent): Envelope & Fact =>
    ({ stream, version, accountId, occurredAt, actor, type, data: JSON.parse(dataText) as unknown }) as Envelope & Fact;
  return streams
    .filter(({ name }) => name.startsWith(prefix))
    .map(({ name, segment, events }) => ({ name, segment, events: events.map(parse) }));
}

/** What may leave: streams that began before a time, and whose events all lie at or before a position. */
export interface Horizon {
  readonly before: Date;
  readonly upTo: number;
}

export interface LeavingStep {
  readonly horizon: Horizon;
  /** The `next` of the step before; null for the first. */
  readonly after: string | null;
  /** False for a step that only counts. Otherwise what it chooses must stay fit to leave until the commit. */
  readonly locking: boolean;
}

export interface Leaving {
  /** How many things of this kind leave. One of them can have several streams. */
  readonly count: number;
  readonly streams: readonly string[];
  /** Null once everything before the horizon has been looked at. */
  readonly next: string | null;
  /** Deletes their rows, in the transaction that chose them. */
  deleteRows(): void;
}

/** Chooses the next few things of one kind that can leave the database. The lib that owns their rows supplies it. */
export type ChooseLeaving = (tx: Append, step: LeavingStep) => Promise<Leaving>;

/** Segment numbers, both inclusive. */
export interface SegmentRange {
  readonly from: number;
  readonly to: number;
}

/** Rows that stand in for streams which have left. Each names the segment in which its stream begins. */
export interface Remnant {
  /** Writes them, in the transaction that deletes the streams. */
  keep(tx: Append, streams: readonly ArchivedStream[]): void;
  /** Compares the rows that name these segments with all the streams that begin there and have left. */
  compare(pass: Pass, range: SegmentRange, streams: readonly ArchivedStream[], comparison: Comparison): Promise<void>;
}
