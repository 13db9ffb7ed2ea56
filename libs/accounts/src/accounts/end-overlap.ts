import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Cipher } from '#platform';
import { limitEndpointOverlaps } from '../endpoint-secret/limit-overlaps.js';
import { checkIfMatch } from '../etags.js';
import { overlapEnd, secretEtag } from '../secrets/secret-columns.js';
import { lockAccount, changeAccount } from './account-rows.js';

/** Stops the previous secret and key from signing, and keeps the new. Gives the secret's ETag as it then stands. */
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
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, actor, ifMatch }: EndOverlap): Promise<string> {
    return this.eventStore.write(async (tx) => {
      const account = await lockAccount(tx, accountId);
      checkIfMatch(ifMatch, secretEtag(account, tx.now), 'The secret');
      if (overlapEnd(account, tx.now)) {
        const before = { ...account };
        await changeAccount(tx, account, { type: 'SecretOverlapEnded', actor, data: {} });
        await limitEndpointOverlaps(tx, before, account, actor, this.cipher);
      }
      return secretEtag(account, tx.now);
    });
  }
}
