import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Cipher } from '#platform';
import { limitEndpointOverlaps } from '../endpoint-secret/limit-overlaps.js';
import { checkIfMatch, type Tagged } from '../etags.js';
import { rotateKeyPair } from '../public-key/signing-keys.js';
import { decideRotation, secretEtag, showSecret } from '../secrets/secret-columns.js';
import { warningsAbout, type RotatedSecret, type Rotation } from '../secrets/secret.dto.js';
import { lockAccount, saveAccount, secretPath } from './account-rows.js';

export class RotateSecret extends Command<Tagged<RotatedSecret>> {
  constructor(
    readonly accountId: string,
    readonly input: Rotation,
    readonly actor: string,
    readonly ifMatch?: string,
  ) {
    super();
  }
}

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
      const { columns, data } = decideRotation(account, secretPath(accountId), input, this.cipher, tx.now);
      const before = { ...account };
      const keyPair = rotateKeyPair(Object.assign(account, columns), this.cipher);
      await saveAccount(tx, account, { type: 'SecretRotated', actor, data: { ...data, ...keyPair } });
      await limitEndpointOverlaps(tx, before, account, actor, this.cipher);
      const body = { ...showSecret(account, this.cipher, tx.now), warnings: warningsAbout(input.secret) };
      return { body, etag: secretEtag(account, tx.now) };
    });
  }
}
