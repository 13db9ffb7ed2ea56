import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { KeyRing, type OnAccount } from '#access';
import { closeAccount } from '#accounts';
import { BulkWalk, EventStore } from '#event-store';
import { Cipher, CommandOf } from '#platform';
import { beginClosing } from './closing-rows.js';
import { eraseFor } from './erase-next-chunk.js';

/** The call erases for this long, which is enough for most accounts. The background does the rest. */
const ERASE_FOR_MS = 5000;

/** Closes an account for good. For one that is closed already, it only helps the erasure along. */
export class CloseAccount extends CommandOf<OnAccount>() {}

@CommandHandler(CloseAccount)
export class CloseAccountHandler implements ICommandHandler<CloseAccount> {
  constructor(
    private readonly store: EventStore,
    private readonly walk: BulkWalk,
    private readonly cipher: Cipher,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ accountId, actor }: CloseAccount): Promise<void> {
    await this.store.write(async (tx) => {
      if (await closeAccount(tx, accountId, actor, this.cipher)) beginClosing(tx, accountId, actor);
    });
    this.keyRing.forget();

    await eraseFor(ERASE_FOR_MS, this.walk, accountId, 'wait');
  }
}
