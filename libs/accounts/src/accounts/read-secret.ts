import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { recordSecretRead } from '#access';
import { EventStore } from '#event-store';
import { Cipher } from '#platform';
import type { Tagged } from '../etags.js';
import { secretEtag, showSecret } from '../secrets/secret-columns.js';
import type { Secret } from '../secrets/secret.dto.js';
import { requireOpenAccount } from './account-rows.js';

/** A command, because the secret is shown only once history says who read it. */
export class ReadSecret extends Command<Tagged<Secret>> {
  constructor(
    readonly accountId: string,
    readonly actor: string,
  ) {
    super();
  }
}

@CommandHandler(ReadSecret)
export class ReadSecretHandler implements ICommandHandler<ReadSecret> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, actor }: ReadSecret): Promise<Tagged<Secret>> {
    return this.eventStore.write(async (tx) => {
      const account = await requireOpenAccount(tx, accountId);
      await recordSecretRead(tx, actor, accountId);
      return { body: showSecret(account, this.cipher, tx.now), etag: secretEtag(account, tx.now) };
    });
  }
}
