import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { EventStore } from '#event-store';
import { Cipher, CommandOf } from '#platform';
import { limitEndpointOverlaps } from '../endpoint-secret/limit-overlaps.js';
import { checkIfMatch, Tagged } from '../etags.js';
import { newKeyPair } from '../public-key/signing-keys.js';
import { decideRotation, secretEtag, showSecret } from '../secrets/secret-columns.js';
import { warningsAbout, type RotatedSecret, type Rotation } from '../secrets/secret.dto.js';
import { lockAccount, changeAccount, secretPath } from './account-rows.js';

export class RotateSecret extends CommandOf<AccountCall & { input: Rotation }, Tagged<RotatedSecret>>() {}

@CommandHandler(RotateSecret)
export class RotateSecretHandler implements ICommandHandler<RotateSecret> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, input, actor, ifMatch }: RotateSecret): Promise<Tagged<RotatedSecret>> {
    return this.eventStore.write(async (tx) => {
      const account = await lockAccount(tx, accountId);
      checkIfMatch(ifMatch, secretEtag(account, tx.now), 'The secret');
      const { secret, data } = decideRotation(account, secretPath(accountId), input, this.cipher, tx.now);
      const before = { ...account };
      const pair = account.signing_key && newKeyPair(this.cipher);
      const event = { type: 'SecretRotated', actor, data: { ...data, ...pair?.data } } as const;
      await changeAccount(tx, account, event, { secret, ...pair?.values });
      await limitEndpointOverlaps(tx, before, account, actor, this.cipher);
      const body = { ...showSecret(account, this.cipher, tx.now), warnings: warningsAbout(input.secret) };
      return new Tagged(body, secretEtag(account, tx.now));
    });
  }
}
