import { errorMessage, type IdPrefix, isId, type Session, toUuid } from '#platform';
import type { Envelope } from '../event.js';
import { EVENT_COLUMNS, type EventRow } from '../read-events.js';
import type { Comparison, IdRange } from './section.js';

/** A range usually fits in one page; a batch's stream can be any length. */
const EVENTS_A_PAGE = 5000;

type AnyEvent = Envelope & { type: string; data: unknown };

export interface Folded<State> {
  /** By id, in hex. */
  readonly states: Map<string, State>;
  /** Streams whose rows must be left as they are. */
  readonly passedOver: Set<string>;
}

export interface Fold<State, Event> {
  readonly prefix: IdPrefix;
  readonly evolve: (state: State | null, event: Event) => State;
  /** Streams that began after this position are passed over: their rows were written after the caller read. */
  readonly horizon?: number;
  /** The ids, in hex, of other streams to pass over. */
  readonly except?: Iterable<string>;
}

/** Folds every stream of a range. One with a gap, or an event that makes no sense, is reported and passed over. */
export async function foldStreams<State, Event extends AnyEvent>(
  session: Session,
  range: IdRange,
  { prefix, evolve, horizon = Infinity, except }: Fold<State, Event>,
  comparison: Comparison,
): Promise<Folded<State>> {
  const states = new Map<string, State>();
  const passedOver = new Set(except);
  let previous: Pick<EventRow, 'stream' | 'version'> = { stream: `${prefix}_${range.after}`, version: 2 ** 31 - 1 };

  const take = (row: EventRow): void => {
    const { stream, version, type, actor } = row;
    const [id, expected] = [toUuid(stream), stream === previous.stream ? previous.version + 1 : 1];
    previous = row;
    if (expected === 1 && Number(row.position) > horizon) passedOver.add(id);
    if (passedOver.has(id)) return;
    try {
      if (version !== expected) throw new Error(`its version is ${version}, where ${expected} belongs`);
      if (version === 1 && !isId(prefix, stream)) throw new Error('its stream is not named by an id');
      const [accountId, occurredAt] = [row.account_id ?? '', row.occurred_at];
      const event: AnyEvent = { stream, version, accountId, occurredAt, actor, type, data: JSON.parse(row.data) };
      // What a stream holds is known by its prefix, and anything else ends in the catch below.
      states.set(id, evolve(states.get(id) ?? null, event as Event));
    } catch (error) {
      comparison.unreadable.push(`Event ${row.position} of ${stream} cannot be folded: ${errorMessage(error)}.`);
      states.delete(id);
      passedOver.add(id);
    }
  };

  for (;;) {
    const rows = await session.query<EventRow>({
      name: 'read-streams',
      text: `SELECT ${EVENT_COLUMNS} FROM events WHERE (stream, version) > ($1, $2) AND stream <= $3
             ORDER BY stream, version LIMIT ${EVENTS_A_PAGE}`,
      values: [previous.stream, previous.version, `${prefix}_${range.last}`],
    });
    rows.forEach(take);
    comparison.events += rows.length;
    if (rows.length < EVENTS_A_PAGE) return { states, passedOver };
  }
}
