import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { recordSecretRead } from '#access';
import { EventStore } from '#event-store';
import { Cipher, NotFoundError } from '#platform';
import { secretPath } from '../accounts/account-rows.js';
import { requireEndpoint } from '../endpoints/endpoint-rows.js';
import type { Tagged } from '../etags.js';
import { hasOwnSecret, secretEtag, showSecret } from '../secrets/secret-columns.js';
import type { Secret } from '../secrets/secret.dto.js';

/** A command, because the secret is shown only once history says who read it. */
export class ReadEndpointSecret extends Command<Tagged<Secret>> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly actor: string,
  ) {
    super();
  }
}

@CommandHandler(ReadEndpointSecret)
export class ReadEndpointSecretHandler implements ICommandHandler<ReadEndpointSecret> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, endpointId, actor }: ReadEndpointSecret): Promise<Tagged<Secret>> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await requireEndpoint(tx, accountId, endpointId);
      if (!hasOwnSecret(endpoint)) {
        throw new NotFoundError(
          `Endpoint ${endpointId} has no secret of its own, so the account's signs for it: GET ${secretPath(accountId)}. ` +
            `To give it one, POST ${secretPath(accountId, endpointId)}/rotate.`,
        );
      }
      await recordSecretRead(tx, actor, accountId, endpointId);
      return { body: showSecret(endpoint, this.cipher, tx.now), etag: secretEtag(endpoint, tx.now) };
    });
  }
}
