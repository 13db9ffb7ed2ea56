import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { Cipher, Clock, Database, NotFoundError, QueryOf, TextField, TimeField } from '#platform';
import { publicKeyOf } from '#sender';
import { requireOpenAccount } from '../accounts/account-rows.js';
import { overlapEnd } from '../secrets/secret-columns.js';

export class PublicKey {
  @TextField('Verifies `v1a` signatures: `whpk_`, then the 32 bytes of an Ed25519 key in base64.')
  public_key!: string;

  @TextField('The key before the last rotation, while the overlap lasts.', { nullable: true })
  previous_public_key!: string | null;

  @TimeField('When the previous key stops signing.', { nullable: true })
  previous_expires_at!: Date | null;
}

export class GetPublicKey extends QueryOf<AccountCall, PublicKey>() {}

@QueryHandler(GetPublicKey)
export class GetPublicKeyHandler implements IQueryHandler<GetPublicKey> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId }: GetPublicKey): Promise<PublicKey> {
    const account = await this.database.read((session) => requireOpenAccount(session, accountId));
    const { public_key_signatures, signing_key: current, previous_signing_key: previous } = account;
    if (!public_key_signatures || current === null) {
      throw new NotFoundError(
        `Account ${accountId} has no public key in use. ` +
          `Turn it on with PUT /v1/accounts/${accountId} and {"public_key_signatures": true}.`,
      );
    }
    const end = previous && overlapEnd(account, this.clock.now());
    return {
      public_key: publicKeyOf(this.cipher.openText(current)),
      previous_public_key: end && publicKeyOf(this.cipher.openText(previous)),
      previous_expires_at: end,
    };
  }
}
