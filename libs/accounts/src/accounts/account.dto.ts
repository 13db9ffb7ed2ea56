import { ACCOUNT_ID, IntegerField, PageOf, PageParams, TextField, TimeField, type Cipher } from '#platform';
import type { AccountEntity } from './account.entity.js';

const DAY_SECONDS = 86_400;
const IMPORTED_SECRET = {
  optional: true,
  shape: { pattern: /^[ -~]{16,256}$/, rule: 'must be 16 to 256 printable ASCII characters' },
};

export class Account {
  @TextField("pdfRelay's id for the customer.", ACCOUNT_ID)
  id!: string;

  @TextField('A name for people to know it by.', { nullable: true })
  name!: string | null;

  @TimeField('When it was created.')
  created_at!: Date;

  @TimeField('When its name or secret last changed.')
  updated_at!: Date;
}

export class AccountPage extends PageOf(Account) {}

export class AccountFilter extends PageParams {
  @TextField('The beginning of an id, or of a name in any case.', { optional: true, maxLength: 256 })
  q?: string;
}

export class AccountChanges {
  @TextField('Left out, the name stays as it is.', { optional: true, nullable: true, maxLength: 256 })
  name?: string | null;

  @TextField('A secret that the customer already has. Left out, a new account gets a generated one.', IMPORTED_SECRET)
  secret?: string;
}

export class Secret {
  @TextField('The signing secret.')
  secret!: string;

  @TextField('The secret before the last rotation, while the overlap lasts.', { nullable: true })
  previous_secret!: string | null;

  @TimeField('When the overlap ends.', { nullable: true })
  previous_expires_at!: Date | null;
}

export class Rotation {
  @IntegerField('How long the old secret goes on signing; 0 switches at once.', {
    optional: true,
    minimum: 0,
    maximum: 365 * DAY_SECONDS,
    default: DAY_SECONDS,
  })
  overlap_seconds: number = DAY_SECONDS;

  @TextField('The new secret. Left out, one is generated.', IMPORTED_SECRET)
  secret?: string;
}

export function showAccount({ id, name, createdAt, updatedAt }: AccountEntity): Account {
  return { id, name, created_at: createdAt, updated_at: updatedAt };
}

/** When the overlap in force ends, or null if there is none. */
export function overlapEnd({ previousExpiresAt }: AccountEntity, now: Date): Date | null {
  return previousExpiresAt && previousExpiresAt > now ? previousExpiresAt : null;
}

export function showSecret(account: AccountEntity, cipher: Cipher, now: Date): Secret {
  const end = overlapEnd(account, now);
  return {
    secret: cipher.openText(account.sealedSecret),
    previous_secret: end && account.sealedPreviousSecret && cipher.openText(account.sealedPreviousSecret),
    previous_expires_at: end,
  };
}
