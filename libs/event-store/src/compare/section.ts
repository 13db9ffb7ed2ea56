import type { Append } from '../event-store.js';
import type { IdPrefix } from '#platform';
import type { Digest } from './digests.js';

/** The ids after `after`, up to and including `last`, as 32 hex digits. */
export interface IdRange {
  readonly after: string;
  readonly last: string;
}

/** How one range of the read model compares with a fresh fold. */
export class Comparison {
  events = 0;
  /** Rows that are not what the events give, a sentence each. */
  readonly drift: string[] = [];
  /** Streams that cannot be folded. Their rows are left alone. */
  readonly unreadable: string[] = [];
  /** What the events say about the primary data, which only `audit verify` looks at. */
  readonly digests: Digest[] = [];
  /** Writes the right rows, in the transaction that made the comparison. */
  readonly repairs: (() => void)[] = [];
  /** The repairs may race with a live writer, or wait on a row further on, so another pass must confirm them. */
  unsettled = false;

  /** Notes rows that are wrong, if there are any, and how to put them right. */
  note(drift: readonly string[], repair: () => void): void {
    this.drift.push(...drift);
    if (drift.length > 0) this.repairs.push(repair);
  }
}

export interface Pass {
  readonly tx: Append;
  /** Rows are locked as the live path locks them. Without it, the transaction is one snapshot. */
  readonly locking: boolean;
}

/** A part of the read model that can be compared with the events one range of ids at a time. */
export interface Section {
  readonly name: string;
  /** The streams that it folds. */
  readonly prefix?: IdPrefix;
  /** Tables with rows in the same ranges, by the column that holds the id. */
  readonly tables: Readonly<Record<string, string>>;
  compare(pass: Pass, range: IdRange, comparison: Comparison): Promise<void>;
}

/** The first statement of a transaction that only reads, and must see one instant. */
export const ONE_SNAPSHOT = { text: 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY' };

export function within(column: string): string {
  return `${column} > $1::uuid AND ${column} <= $2::uuid`;
}
