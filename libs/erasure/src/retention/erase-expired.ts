import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { findBodies } from '#deliveries';
import { BulkWalk, CHUNK, pagesOf, type Append } from '#event-store';
import { CommandOf, Database, firstUuidAt, timeOfId } from '#platform';
import { eraseRejected, erasing, lockUnerased } from '../erase-chunk.js';
import { messagesOf } from '../erase-payloads.js';
import type { Eraser } from '../record-erasure.js';
import { isStillInForce, readOwnRetentions, withoutOwnRetention, type OwnRetention } from './own-retentions.js';

const RETENTION: Eraser = { reason: 'retention', actor: 'system' };

interface Period {
  since: Date;
  before: Date;
}

export interface Expired {
  erased: number;
  /** Up to this time, no message of the period had to be spared. */
  cleanUntil: Date;
}

/**
 * Erases what the messages of a period held, until done or stopped: those of the account with this retention, or
 * with null those of every account that has none. Each chunk reads the retention again, so that one which is raised
 * meanwhile saves what is left.
 */
export class EraseExpired extends CommandOf<Period & { own: OwnRetention | null; stop: AbortSignal }, Expired>() {}

async function eraseRejectedChunk(tx: Append, { own, before }: EraseExpired): Promise<number> {
  if (own === null) {
    const exceptAccounts = (await readOwnRetentions(tx)).map(({ accountId }) => accountId);
    return eraseRejected(tx, { before, accountId: null, exceptAccounts }, RETENTION);
  }
  return (await isStillInForce(tx, own)) ? eraseRejected(tx, { before, accountId: own.accountId }, RETENTION) : 0;
}

@CommandHandler(EraseExpired)
export class EraseExpiredHandler implements ICommandHandler<EraseExpired> {
  constructor(
    private readonly database: Database,
    private readonly walk: BulkWalk,
  ) {}

  async execute(command: EraseExpired): Promise<Expired> {
    const { own, since, before, stop } = command;
    const total = { erased: 0, cleanUntil: before };
    // Only what is not yet erased has a row in `bodies`, so a run costs the same however long history is.
    const readPage = (after = firstUuidAt(since)): Promise<string[]> =>
      this.database.transaction((tx) => findBodies(tx, after, before, CHUNK));
    const stillExpired = async (tx: Append, ids: string[]): Promise<string[]> =>
      own === null ? withoutOwnRetention(tx, ids) : (await isStillInForce(tx, own)) ? ids : [];
    await this.walk.run(
      {
        ...erasing(RETENTION),
        chunks: () =>
          own ? messagesOf(this.database, { accountId: own.accountId, since, until: before }) : pagesOf(readPage),
        plan: async ({ tx }, ids) => lockUnerased(tx, await stillExpired(tx, ids)),
        onStep: ({ id, inUse }) => {
          if (!inUse) total.erased++;
          else if (timeOfId(id) < total.cleanUntil) total.cleanUntil = timeOfId(id);
        },
      },
      { stop },
    );
    total.erased += await this.walk.drain((tx) => eraseRejectedChunk(tx, command), stop);
    return total;
  }
}
