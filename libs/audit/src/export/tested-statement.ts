import { type Statement, subjectOf, Tally } from '../statement/statement.js';
import { toBase64 } from '../tree/hashes.js';
import { eventOfLeaf } from '../tree/leaf.js';
import type { EventLine } from './export-line.js';
import { mismatch } from './stated-events.js';

/** Counts a statement's events again in a whole export, which is how a false statement is refuted. */
export class TestedStatement {
  private readonly tally = new Tally();
  private readonly mark: string;

  constructor(readonly statement: Statement) {
    this.mark = JSON.stringify(statement.account_id ?? statement.delivery_id);
  }

  add({ position, leaf }: EventLine): void {
    const { after, size, account_id, delivery_id } = this.statement;
    if (position <= after || position > size || !leaf.includes(this.mark)) return;
    const { accountId, stream } = eventOfLeaf(leaf);
    if (account_id === undefined ? stream === delivery_id : accountId === account_id) this.tally.add(position);
  }

  /** What speaks against it, from an export that begins at a position and had that root at the statement's size. */
  judge(firstPosition: number, root: Buffer | undefined): string | null {
    const { statement } = this;
    const its = `The statement for ${subjectOf(statement)}`;
    if (!root || firstPosition > statement.after + 1) {
      return `${its} cannot be tested: that takes a whole export of events ${statement.after + 1} to ${statement.size}.`;
    }
    if (toBase64(root) !== statement.root) return `${its} is of another history than this export: the key signed both.`;
    const wrong = mismatch(statement, this.tally);
    return wrong && `${its} is false: it ${wrong}.`;
  }
}
