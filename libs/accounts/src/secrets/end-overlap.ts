import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { OnAccount } from '#access';
import { EventStore, type Append } from '#event-store';
import { Cipher, CommandOf } from '#platform';
import { changeAccount, lockAccount } from '../accounts/account-rows.js';
import { AccountEntity } from '../accounts/account.entity.js';
import { limitEndpointOverlaps } from '../endpoint-secret/limit-overlaps.js';
import { changeEndpoint, lockEndpoint } from '../endpoints/endpoint-rows.js';
import { EndpointEntity } from '../endpoints/endpoint.entity.js';
import { checkIfMatch, Tagged } from '../etags.js';
import { overlapEnd, secretEtag } from './secret-columns.js';

/** Stops the account's previous secret and key from signing, or with `id` an endpoint's, and keeps the new. */
export class EndOverlap extends CommandOf<OnAccount & { id?: string }, Tagged<void>>() {}

@CommandHandler(EndOverlap)
export class EndOverlapHandler implements ICommandHandler<EndOverlap> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, id, actor, ifMatch }: EndOverlap): Promise<Tagged<void>> {
    return this.eventStore.write(async (tx) => {
      const row = await (id === undefined ? lockAccount(tx, accountId) : lockEndpoint(tx, accountId, id));
      checkIfMatch(ifMatch, secretEtag(row, tx.now), 'The secret');
      if (overlapEnd(row, tx.now)) await this.end(tx, row, actor);
      return new Tagged(undefined, secretEtag(row, tx.now));
    });
  }

  private async end(tx: Append, row: AccountEntity | EndpointEntity, actor: string): Promise<void> {
    if ('account_id' in row) return changeEndpoint(tx, row, { type: 'EndpointSecretOverlapEnded', actor, data: {} });
    const before = { ...row };
    await changeAccount(tx, row, { type: 'SecretOverlapEnded', actor, data: {} });
    await limitEndpointOverlaps(tx, before, row, actor, this.cipher);
  }
}
