import type { Append } from '#event-store';
import { appendEvents, type AccountEvent, type EndpointEvent } from './events.js';

/** The columns by which a row follows its event stream. */
export interface Versioned {
  version: number;
  updatedAt: Date;
}

export type Change = (AccountEvent | EndpointEvent) & { stream: string; accountId: string; actor: string };

/** Appends one event and moves the locked row's version and time with it. Time never goes back within a stream. */
export function appendChange(tx: Append, row: Versioned, change: Change): void {
  row.version += 1;
  if (tx.now > row.updatedAt) row.updatedAt = tx.now;
  appendEvents(tx, [{ ...change, version: row.version, occurredAt: row.updatedAt }]);
}
