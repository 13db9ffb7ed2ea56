import type { Session, Transaction } from '#platform';
import { lastPosition } from '../read-events.js';

/** The positions after one and up to another. */
export interface PositionRange {
  after: number;
  upTo: number;
}

export interface FollowStep extends PositionRange {
  /** History already goes on beyond `upTo`. */
  behind: boolean;
}

/**
 * How far one follower has read history. It moves in the transaction that acts on the events, and positions commit in
 * order, so each event is dealt with exactly once, whatever fails and however many processes follow. That rests on its
 * row's lock, which ends with the transaction. The lease of an `exclusive` task can be outlasted, and would not do.
 */
export class Cursor {
  /** SQL for its position, to read it in the same snapshot as the rows that reflect it. */
  readonly position: string;
  /** SQL that is true while there are events after it. It takes no lock. */
  readonly isBehind: string;

  /** The name is written into SQL, so it must be a constant of the program. */
  constructor(private readonly name: string) {
    this.position = `(SELECT position FROM cursors WHERE name = '${name}')`;
    this.isBehind = `${this.position} < (SELECT position FROM event_counter)`;
  }

  /** SQL for the follower's migration. `position` is SQL too. */
  creation(position: string): string {
    return `INSERT INTO cursors (name, position) VALUES ('${this.name}', ${position})`;
  }

  /** Moves past up to `most` events, which the caller deals with in `tx`. Null while another transaction holds it. */
  async advance(tx: Transaction, most: number): Promise<FollowStep | null> {
    const [row] = await tx.query<{ position: string }>(
      `SELECT position FROM cursors WHERE name = $1 FOR UPDATE SKIP LOCKED`,
      [this.name],
    );
    if (!row) return null;
    const after = Number(row.position);
    const last = await lastPosition(tx);
    const upTo = Math.min(last, after + most);
    tx.send({ text: 'UPDATE cursors SET position = $2 WHERE name = $1', values: [this.name, upTo] });
    return { after, upTo, behind: upTo < last };
  }

  /** Waits for the step that is under way, and keeps the cursor where it is until `tx` ends. */
  hold(tx: Transaction): void {
    tx.send({ text: 'SELECT FROM cursors WHERE name = $1 FOR UPDATE', values: [this.name] });
  }

  async read(session: Session): Promise<number> {
    const [row] = await session.query<{ position: string | null }>(`SELECT ${this.position} AS position`);
    if (!row?.position) throw new Error(`the cursor "${this.name}" is missing from the table cursors`);
    return Number(row.position);
  }
}
