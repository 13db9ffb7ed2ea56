import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { findBodies } from '#deliveries';
import { EventStore } from '#event-store';
import { NIL_UUID } from '#platform';
import { eraseMessages, eraseRejected, MESSAGES_A_CHUNK } from './erase-chunk.js';
import type { Eraser } from './record-erasure.js';

const RETENTION: Eraser = { reason: 'retention', actor: 'system' };

/** Erases what the messages of every account held before a time, until done or `stopped`. Gives how many. */
export class EraseExpired extends Command<number> {
  constructor(
    readonly before: Date,
    readonly stopped: () => boolean,
  ) {
    super();
  }
}

@CommandHandler(EraseExpired)
export class EraseExpiredHandler implements ICommandHandler<EraseExpired> {
  constructor(private readonly store: EventStore) {}

  async execute({ before, stopped }: EraseExpired): Promise<number> {
    let total = 0;
    for (let after: string | undefined = NIL_UUID; after && !stopped();) {
      const { erased, last } = await this.eraseAfter(after, before);
      total += erased;
      after = last;
    }
    for (let erased = Infinity; erased > 0 && !stopped(); total += erased) {
      erased = await this.store.write((tx) => eraseRejected(tx, before, null, RETENTION));
    }
    return total;
  }

  /** Only what is not yet erased has a row in `bodies`, so a run costs the same however long history is. */
  private eraseAfter(after: string, before: Date): Promise<{ erased: number; last: string | undefined }> {
    return this.store.write(async (tx) => {
      const ids = await findBodies(tx, after, before, MESSAGES_A_CHUNK);
      return { erased: (await eraseMessages(tx, ids, RETENTION)).erased, last: ids[MESSAGES_A_CHUNK - 1] };
    });
  }
}
