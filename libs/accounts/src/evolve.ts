import type { Append, NewEvent } from '#event-store';
import { appendEvents, type AccountEvent, type EndpointEvent } from './events.js';

/** What an `evolve` knows of an event besides its type and data. */
export type Happened = Pick<NewEvent, 'version' | 'occurredAt' | 'actor'>;

/** The columns by which a row follows its event stream. */
export interface Versioned {
  version: number;
  updated_at: Date;
}

/** Appends the next event of a locked row's stream. Time never goes back within a stream. */
export function appendNext(
  tx: Append,
  row: Versioned,
  event: (AccountEvent | EndpointEvent) & Pick<NewEvent, 'stream' | 'accountId' | 'actor'>,
): Happened {
  const next = { version: row.version + 1, occurredAt: tx.now > row.updated_at ? tx.now : row.updated_at };
  appendEvents(tx, [{ ...event, ...next }]);
  return { ...next, actor: event.actor };
}

export function unexpected({ type }: { type: string }): Error {
  return new Error(`${type} does not belong where it is`);
}
