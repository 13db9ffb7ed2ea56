import type { Checkpoint } from '../checkpoint/checkpoint.js';
import { eventsAre } from '../findings.js';
import { type Statement, statementOf, subjectOf, Tally } from '../statement/statement.js';

/** What the statements of an export, taken together, say that it holds all of. */
export interface Completeness {
  accountId: string;
  after: number;
}

/** How some events differ from a statement, as the end of a sentence; null if they do not. */
export function mismatch(statement: Statement, { events, digest }: Tally): string | null {
  if (events === statement.events && digest === statement.digest) return null;
  const stated = `${statement.events} for the events of ${subjectOf(statement)} from ${statement.after + 1} to ${statement.size}`;
  return `gives the number ${stated}, and here are ${events === statement.events ? 'other ones' : events}`;
}

/** Holds the events before each checkpoint of an account's export to that checkpoint's statement. */
export class StatedEvents {
  /** Null once a checkpoint has had no statement. */
  completeness: Completeness | null | undefined;
  private tally = new Tally();
  private reached: number | undefined;

  constructor(private readonly publicKeys: readonly Buffer[]) {}

  add(position: number): void {
    this.tally.add(position);
  }

  /** Gives what is wrong, if anything. */
  close(checkpoint: Checkpoint): string | null {
    const { tally, reached, completeness } = this;
    [this.tally, this.reached] = [new Tally(), checkpoint.size];
    const statement = statementOf(checkpoint, this.publicKeys);
    if (statement === 'invalid') return 'the statement was changed, or is not signed by a trusted key';
    if (statement === null) return (this.completeness = null);
    const { account_id: accountId, after } = statement;
    if (accountId === undefined) return "the statement is a receipt's";
    if (completeness && completeness.accountId !== accountId)
      return `the statement is for another account, ${accountId}`;
    if (reached !== undefined && after > reached) return `${eventsAre(reached + 1, after)} in none of these exports`;
    if (completeness === undefined) this.completeness = { accountId, after };
    const wrong = mismatch(statement, tally);
    return wrong && `the export is not complete: its statement ${wrong}`;
  }
}
