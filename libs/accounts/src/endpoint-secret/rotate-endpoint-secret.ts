import { PreconditionFailedException } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { EventStore } from '#event-store';
import { Cipher, CommandOf } from '#platform';
import { requireAccount, secretPath } from '../accounts/account-rows.js';
import { changeEndpoint, lockEndpoint } from '../endpoints/endpoint-rows.js';
import { checkIfMatch, Tagged } from '../etags.js';
import { decideRotation, hasOwnSecret, secretEtag, showSecret } from '../secrets/secret-columns.js';
import { warningsAbout, type RotatedSecret, type Rotation } from '../secrets/secret.dto.js';

/** An endpoint with no secret of its own gets one, and the account's is the previous secret of the overlap. */
export class RotateEndpointSecret extends CommandOf<ItemCall & { input: Rotation }, Tagged<RotatedSecret>>() {}

@CommandHandler(RotateEndpointSecret)
export class RotateEndpointSecretHandler implements ICommandHandler<RotateEndpointSecret> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, id, input, actor, ifMatch, onlyIfNew }: RotateEndpointSecret): Promise<Tagged<RotatedSecret>> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, id);
      checkIfMatch(ifMatch, secretEtag(endpoint, tx.now), 'The secret');
      if (onlyIfNew && hasOwnSecret(endpoint)) {
        throw new PreconditionFailedException('The endpoint has a secret of its own already, which stays as it is.');
      }
      const [current, path] = hasOwnSecret(endpoint)
        ? [endpoint, secretPath(accountId, id)]
        : [await requireAccount(tx, accountId), secretPath(accountId)];
      const { secret, data } = decideRotation(current, path, input, this.cipher, tx.now);
      const values = { secret, previous_secret: current.secret };
      await changeEndpoint(tx, endpoint, { type: 'EndpointSecretRotated', actor, data }, values);
      const body = {
        ...showSecret({ ...endpoint, secret }, this.cipher, tx.now),
        warnings: warningsAbout(input.secret),
      };
      return new Tagged(body, secretEtag(endpoint, tx.now));
    });
  }
}
