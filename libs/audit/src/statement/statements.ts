import { Injectable } from '@nestjs/common';
import { Database, invalidField, UnavailableError } from '#platform';
import type { Checkpoint } from '../checkpoint/checkpoint.js';
import { coveredSize } from '../checkpoint/get-checkpoint.js';
import { Notary } from '../checkpoint/notary.js';
import { DamagedHistoryError, OwnerIndex } from './owner-index.js';
import { EVENTS_A_BLOCK } from './owners.js';
import { statementLine, Tally } from './statement.js';
import { blockOf } from './stored-owners.js';

/** So many can be indexed within one request, if they are not yet. */
const BLOCKS_A_REQUEST = 16;

export interface AccountStatementRequest {
  account_id: string;
  after: number;
  size: number;
  cursor?: string;
}

export interface StatementStep {
  line: string | null;
  next_cursor: string | null;
}

/** Signs which events are an account's or a delivery's. */
@Injectable()
export class Statements {
  constructor(
    private readonly database: Database,
    private readonly index: OwnerIndex,
    private readonly notary: Notary,
  ) {}

  /**
   * The checkpoint with its statement for a delivery that begins at a position. It comes back as it is if another key
   * signed it, or while the history since that position is still being indexed.
   */
  async forDelivery(
    checkpoint: Checkpoint,
    delivery: { id: string; first: number; laterEvents: number },
  ): Promise<Checkpoint> {
    const { size, root, note } = checkpoint;
    const [subject, after] = [{ delivery_id: delivery.id }, delivery.first - 1];
    const positions =
      this.notary.hasSigned(checkpoint) && (await this.index.positionsOf(subject, after, size, BLOCKS_A_REQUEST));
    if (!positions) return checkpoint;
    if (root !== (await this.index.rootAt(size))) throw new DamagedHistoryError('the checkpoint is of another history');
    const tally = new Tally();
    for (const position of positions) tally.add(position);
    const statement = { ...subject, size, root, after, ...tally, later_events: delivery.laterEvents || undefined };
    return { ...checkpoint, note: note + statementLine(statement, this.notary.key) };
  }

  /** One step towards an account's statement. The cursor carries the tally so far, under a MAC. */
  async forAccount({ cursor, account_id, after, size: asked }: AccountStatementRequest): Promise<StatementStep> {
    const size = await this.database.read((session) => coveredSize(session, 'size', asked));
    const about = { account_id, size, root: await this.index.rootAt(size), after: Math.min(after, size) };
    const sealed = (state: string): string =>
      `${state}.${this.notary.owners.mac(`cursor ${JSON.stringify(about)} ${state}`)}`;

    const [reached = about.after, events = 0, digest = ''] = cursor?.split('.') ?? [];
    if (cursor !== undefined && cursor !== sealed(`${reached}.${events}.${digest}`)) {
      throw invalidField('cursor', 'must be the next_cursor of this same request');
    }
    const from = Number(reached);
    const upTo = Math.min(size, (blockOf(from + 1) + BLOCKS_A_REQUEST) * EVENTS_A_BLOCK);
    const positions = await this.index.positionsOf({ account_id }, from, upTo, BLOCKS_A_REQUEST);
    if (!positions) throw new UnavailableError('History was being indexed. Ask again.');
    const tally = new Tally(Number(events), digest);
    for (const position of positions) tally.add(position);
    return upTo < size
      ? { line: null, next_cursor: sealed(`${upTo}.${tally.events}.${tally.digest}`) }
      : { line: statementLine({ ...about, ...tally }, this.notary.key), next_cursor: null };
  }
}
