import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Cipher, ConflictError, InvalidInputError } from '#platform';
import { generateSecret } from '#sender';
import { checkIfMatch, type Tagged } from '../etags.js';
import { lockAccount, saveAccount } from './account-rows.js';
import { overlapEnd, secretEtag, showSecret, warningsAbout, type RotatedSecret, type Rotation } from './account.dto.js';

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
    const { overlap_seconds: overlap, secret } = input;
    return this.eventStore.write(async (tx) => {
      const account = await lockAccount(tx, accountId);
      checkIfMatch(ifMatch, secretEtag(account, tx.now), 'The secret');
      const end = overlapEnd(account, tx.now);
      if (end && overlap > 0) {
        throw new ConflictError(
          `The overlap of the last rotation lasts until ${end.toISOString()}. ` +
            `End it with DELETE /v1/accounts/${accountId}/secret/previous, wait for it to end, ` +
            'or rotate with overlap_seconds 0 to drop both secrets at once.',
        );
      }
      // During an overlap, naming the newer secret again is allowed, and ends the overlap.
      if (!end && secret !== undefined && secret === this.cipher.tryOpen(account.sealedSecret)?.toString()) {
        throw new InvalidInputError([{ field: 'secret', message: 'must differ from the current secret' }]);
      }

      account.sealedPreviousSecret = overlap > 0 ? account.sealedSecret : null;
      account.previousExpiresAt = overlap > 0 ? new Date(tx.now.getTime() + overlap * 1000) : null;
      account.sealedSecret = this.cipher.seal(secret ?? generateSecret());
      const data = {
        previous_expires_at: account.previousExpiresAt?.toISOString() ?? null,
        secret_imported: secret !== undefined,
      };
      await saveAccount(tx, account, { type: 'SecretRotated', actor, data });
      const body = { ...showSecret(account, this.cipher, tx.now), warnings: warningsAbout(secret) };
      return { body, etag: secretEtag(account, tx.now) };
    });
  }
}
