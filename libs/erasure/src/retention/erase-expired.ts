import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { CHUNK, findBodies } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { matchErasable } from '#messages';
import { firstUuidAt, timeOfId } from '#platform';
import { eraseMessages, eraseRejected } from '../erase-chunk.js';
import type { Eraser } from '../record-erasure.js';
import { isStillInForce, readOwnRetentions, withoutOwnRetention, type OwnRetention } from './own-retentions.js';

const RETENTION: Eraser = { reason: 'retention', actor: 'system' };

export interface Expired {
  erased: number;
  /** Up to this time, no message of the period had to be spared. */
  cleanUntil: Date;
}

/**
 * Erases what the messages of a period held, until done or `stopped`: those of the account with this retention, or
 * with null those of every account that has none. Each chunk reads the retention again, so that one which is raised
 * meanwhile saves what is left.
 */
export class EraseExpired extends Command<Expired> {
  constructor(
    readonly own: OwnRetention | null,
    readonly since: Date,
    readonly before: Date,
    readonly stopped: () => boolean,
  ) {
    super();
  }
}

interface Chunk {
  ids: string[];
  /** Where the next chunk begins, if there may be one. */
  next: string | undefined;
}

async function findChunk(tx: Append, { own, since, before }: EraseExpired, cursor: string | undefined): Promise<Chunk> {
  if (own === null) {
    // Only what is not yet erased has a row in `bodies`, so a run costs the same however long history is.
    const ids = await findBodies(tx, cursor ?? firstUuidAt(since), before, CHUNK);
    return { ids: await withoutOwnRetention(tx, ids), next: ids[CHUNK - 1] };
  }
  const filter = { accountId: own.accountId, since, until: before, cursor };
  const ids = (await isStillInForce(tx, own)) ? await matchErasable(tx, filter, CHUNK) : [];
  return { ids, next: ids[CHUNK - 1] };
}

async function eraseRejectedChunk(tx: Append, { own, before }: EraseExpired): Promise<number> {
  if (own === null) {
    const exceptAccounts = (await readOwnRetentions(tx)).map(({ accountId }) => accountId);
    return eraseRejected(tx, { before, accountId: null, exceptAccounts }, RETENTION);
  }
  return (await isStillInForce(tx, own)) ? eraseRejected(tx, { before, accountId: own.accountId }, RETENTION) : 0;
}

@CommandHandler(EraseExpired)
export class EraseExpiredHandler implements ICommandHandler<EraseExpired> {
  constructor(private readonly store: EventStore) {}

  async execute(command: EraseExpired): Promise<Expired> {
    const total = { erased: 0, cleanUntil: command.before };
    let cursor: string | undefined;
    do {
      const { erased, spared, next } = await this.store.write(async (tx) => {
        const chunk = await findChunk(tx, command, cursor);
        return { ...(await eraseMessages(tx, chunk.ids, RETENTION)), next: chunk.next };
      });
      total.erased += erased;
      for (const time of spared.map(timeOfId)) if (time < total.cleanUntil) total.cleanUntil = time;
      cursor = next;
    } while (cursor && !command.stopped());

    for (let erased = Infinity; erased > 0 && !command.stopped(); total.erased += erased) {
      erased = await this.store.write((tx) => eraseRejectedChunk(tx, command));
    }
    return total;
  }
}
