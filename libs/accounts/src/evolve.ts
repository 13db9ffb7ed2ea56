import type { Append, NewEvent } from '#event-store';
import { appendEvents, type AccountEvent, type EndpointEvent } from './events.js';
import { SettingsEntity } from './settings.entity.js';

/** What an `evolve` knows of an event besides its type and data. */
export type Happened = Pick<NewEvent, 'version' | 'occurredAt' | 'actor'>;

/** Appends the next event of a locked row's stream. Time never goes back within a stream. */
export function appendNext(
  tx: Append,
  row: SettingsEntity,
  event: (AccountEvent | EndpointEvent) & Pick<NewEvent, 'stream' | 'accountId' | 'actor'>,
): Happened {
  const next = { version: row.version + 1, occurredAt: tx.now > row.updated_at ? tx.now : row.updated_at };
  appendEvents(tx, [{ ...event, ...next }]);
  return { ...next, actor: event.actor };
}

export function unexpected({ type }: { type: string }): Error {
  return new Error(`${type} does not belong where it is`);
}
