import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { recordSecretRead, type OnAccount } from '#access';
import { EventStore, type Append } from '#event-store';
import { Cipher, CommandOf, NotFoundError } from '#platform';
import { requireOpenAccount, secretPath } from '../accounts/account-rows.js';
import { requireEndpoint } from '../endpoints/endpoint-rows.js';
import { Tagged } from '../etags.js';
import { hasOwnSecret, secretEtag, showSecret, type SecretColumns } from './secret-columns.js';
import { Secret } from './secret.dto.js';

/** The account's secret, or with `id` an endpoint's own. A command, because it is shown only once history says who read it. */
export class ReadSecret extends CommandOf<OnAccount & { id?: string }, Tagged<Secret>>() {}

async function requireOwnSecret(tx: Append, accountId: string, endpointId: string): Promise<SecretColumns> {
  const endpoint = await requireEndpoint(tx, accountId, endpointId);
  if (hasOwnSecret(endpoint)) return endpoint;
  throw new NotFoundError(
    `Endpoint ${endpointId} has no secret of its own, so the account's signs for it: GET ${secretPath(accountId)}. ` +
      `To give it one, POST ${secretPath(accountId, endpointId)}/rotate.`,
  );
}

@CommandHandler(ReadSecret)
export class ReadSecretHandler implements ICommandHandler<ReadSecret> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, id, actor }: ReadSecret): Promise<Tagged<Secret>> {
    return this.eventStore.write(async (tx) => {
      const row = await (id === undefined ? requireOpenAccount(tx, accountId) : requireOwnSecret(tx, accountId, id));
      await recordSecretRead(tx, actor, accountId, id);
      return new Tagged(showSecret(row, this.cipher, tx.now), secretEtag(row, tx.now));
    });
  }
}
