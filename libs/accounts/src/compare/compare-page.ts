import { readNames } from '#access';
import { Comparison, readStreams, type Envelope } from '#event-store';
import { arrayOf, errorMessage, type Cipher, type Session } from '#platform';
import type { SettingsEvent, SettingsTable, Surroundings } from './settings-table.js';

const READ_TIME_AND_CLOSED = `
  SELECT clock_timestamp() AS now,
    ARRAY(SELECT id FROM accounts WHERE id = ANY($1::text[]) AND closed_at IS NOT NULL) AS closed`;

/** Some streams and their rows, with all that it takes to compare them. */
export interface Page<Row, Event> {
  /** By the stream's name. A row whose stream has not begun has no events here. */
  streams: Map<string, (Envelope & Event)[]>;
  rows: Map<string, Row>;
  closedAccounts: ReadonlySet<string>;
  around: Surroundings;
}

function nameDigestOf({ data }: SettingsEvent): string | undefined {
  return 'name_sha256' in data && typeof data.name_sha256 === 'string' ? data.name_sha256 : undefined;
}

/** `rows` are those that exist of these streams. The session must be the snapshot in which they were looked for. */
export async function readPage<Row, Event extends SettingsEvent>(
  session: Session,
  names: readonly string[],
  rows: Map<string, Row>,
  cipher: Cipher | null,
): Promise<Page<Row, Event>> {
  const events = await readStreams<Event>(session, names);
  const streams = new Map(names.map((stream) => [stream, new Array<Envelope & Event>()]));
  for (const event of events) streams.get(event.stream)?.push(event);

  const digests = events.flatMap((event) => nameDigestOf(event) ?? []);
  const accountIds = arrayOf('text', [...new Set(events.map(({ accountId }) => accountId))]);
  const [known, [facts]] = await Promise.all([
    readNames(session, digests),
    session.query<{ now: Date; closed: string[] }>(READ_TIME_AND_CLOSED, [accountIds]),
  ]);
  const around = { cipher, now: facts?.now ?? new Date(), names: known };
  return { streams, rows, closedAccounts: new Set(facts?.closed), around };
}

export function comparePage<Row extends { id: string }, Event extends SettingsEvent>(
  kind: SettingsTable<Row, Event>,
  { streams, rows, closedAccounts, around }: Page<Row, Event>,
): Comparison {
  const comparison = new Comparison();
  for (const [stream, events] of streams) {
    const [first, ...later] = events;
    comparison.events += events.length;
    try {
      const found = first
        ? kind.differences([first, ...later], rows.get(stream), around)
        : ['has no basis in the events'];
      comparison.drift.push(...found.map((clause) => `The ${kind.table} row of ${stream} ${clause}.`));
    } catch (error) {
      comparison.unreadable.push(`The events of ${stream} cannot be folded: ${errorMessage(error)}.`);
    }
    if (events.some(({ type }) => type === 'StaffNameErased')) continue;
    // Closing an account erases its names.
    for (const event of events) {
      const digest = nameDigestOf(event);
      if (digest === undefined || around.names.has(digest) || closedAccounts.has(event.accountId)) continue;
      comparison.drift.push(`The name that ${event.type} gave to ${stream} was changed or removed in history_names.`);
    }
  }
  return comparison;
}
