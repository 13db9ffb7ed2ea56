import type { Append } from '#event-store';

/** The columns by which a row follows its event stream. */
export interface Versioned {
  version: number;
  updatedAt: Date;
}

export interface Change {
  stream: string;
  accountId: string;
  actor: string;
  type: string;
  data: object;
}

/** Appends one event and moves the locked row's version and time with it. Time never goes back within a stream. */
export function appendChange(tx: Append, row: Versioned, change: Change): void {
  row.version += 1;
  if (tx.now > row.updatedAt) row.updatedAt = tx.now;
  tx.append([{ ...change, version: row.version, occurredAt: row.updatedAt }]);
}
