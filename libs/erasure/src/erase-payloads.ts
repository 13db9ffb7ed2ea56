import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { OnAccount } from '#access';
import { eraseUrlsOfDeleted, requireAccount } from '#accounts';
import { BulkWalk, CHUNK, EventStore, pagesOf } from '#event-store';
import { eraseStoredAnswers } from '#idempotency';
import { matchErasable } from '#messages';
import { Clock, CommandOf, Database } from '#platform';
import { eraseRejected, erasing } from './erase-chunk.js';
import type { Eraser } from './record-erasure.js';

export interface ErasureCount {
  erased: number;
  /** Spared because they are still needed. */
  kept: number;
}

/** Erases what an account's messages held, a short transaction at a time. Interrupted, it can be run again. */
export class ErasePayloads extends CommandOf<OnAccount & { before?: Date }, ErasureCount>() {}

/** The ids of an account's messages of a period, a chunk at a time. */
export function messagesOf(
  database: Database,
  period: { accountId: string; since?: Date; until?: Date },
): AsyncGenerator<string[]> {
  return pagesOf((cursor) => database.list((session) => matchErasable(session, { ...period, cursor }, CHUNK)));
}

@CommandHandler(ErasePayloads)
export class ErasePayloadsHandler implements ICommandHandler<ErasePayloads> {
  constructor(
    private readonly store: EventStore,
    private readonly walk: BulkWalk,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, before: asked, actor }: ErasePayloads): Promise<ErasureCount> {
    // Never later than now, or this could chase a busy account for ever.
    const before = new Date(Math.min(asked?.getTime() ?? Infinity, this.clock.now().getTime() + 1));
    const by: Eraser = { reason: 'requested', actor };
    const total = { erased: 0, kept: 0 };
    await this.walk.run({
      ...erasing(by),
      chunks: () => messagesOf(this.database, { accountId, until: before }),
      onStep: ({ inUse }) => total[inUse ? 'kept' : 'erased']++,
    });
    total.erased += await this.walk.drain((tx) => eraseRejected(tx, { before, accountId }, by));
    await this.store.write((tx) => eraseUrlsOfDeleted(tx, accountId, before, actor));
    await this.database.transaction((tx) => eraseStoredAnswers(tx, accountId, before));
    // Asked last, because a rejected message may name an account that was never created.
    if (total.erased === 0) await this.database.read((session) => requireAccount(session, accountId));
    return total;
  }
}
