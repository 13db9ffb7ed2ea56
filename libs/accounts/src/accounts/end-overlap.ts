import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { checkIfMatch } from '../etags.js';
import { lockAccount, saveAccount } from './account-rows.js';
import { overlapEnd, secretEtag } from './account.dto.js';

/** Stops the previous secret from signing, and keeps the new one. Gives the secret's ETag as it then stands. */
export class EndOverlap extends Command<string> {
  constructor(
    readonly accountId: string,
    readonly actor: string,
    readonly ifMatch?: string,
  ) {
    super();
  }
}

@CommandHandler(EndOverlap)
export class EndOverlapHandler implements ICommandHandler<EndOverlap> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, actor, ifMatch }: EndOverlap): Promise<string> {
    return this.eventStore.write(async (tx) => {
      const account = await lockAccount(tx, accountId);
      checkIfMatch(ifMatch, secretEtag(account, tx.now), 'The secret');
      if (overlapEnd(account, tx.now)) {
        account.sealedPreviousSecret = null;
        account.previousExpiresAt = null;
        await saveAccount(tx, account, { type: 'SecretOverlapEnded', actor, data: {} });
      }
      return secretEtag(account, tx.now);
    });
  }
}
