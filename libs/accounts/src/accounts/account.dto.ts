import {
  BooleanField,
  IntegerField,
  NestedField,
  PageOf,
  PageParams,
  TextField,
  TimeField,
  type Cipher,
} from '#platform';
import { secretWarning } from '#sender';
import { etagOf } from '../etags.js';
import { showPause } from '../pause/pause.js';
import { ACCOUNT_ID } from './account-id.js';
import type { AccountEntity } from './account.entity.js';
import { PAYLOAD_RETENTION } from './payload-retention.js';

const DAY_SECONDS = 86_400;
const IMPORTED_SECRET = {
  optional: true,
  shape: { pattern: /^[ -~]{16,256}$/, rule: 'must be 16 to 256 printable ASCII characters' },
};

const WARNINGS_MEANING =
  'Present if an imported secret was saved in a form that Standard Webhooks libraries cannot use.';

export class Warning {
  @TextField('The field of the request that it is about.')
  field!: string;

  @TextField('What will not work, and what to do. It can hold a form of the secret, so do not log it.')
  message!: string;
}

export class Account {
  @TextField("pdfRelay's id for the customer.", ACCOUNT_ID)
  id!: string;

  @TextField('A name for people to know it by.', { nullable: true })
  name!: string | null;

  @BooleanField('Whether all its deliveries wait.')
  paused!: boolean;

  @TimeField('When its pause ends by itself.', { nullable: true })
  paused_until!: Date | null;

  @TextField("How long its payloads are kept: `keep` or a duration. `null` for the installation's setting.", {
    nullable: true,
  })
  payload_retention!: string | null;

  @TimeField('When the overlap of a rotation ends, while one is in force.', { nullable: true })
  previous_secret_expires_at!: Date | null;

  @TimeField('When it was closed.', { nullable: true })
  closed_at!: Date | null;

  @TimeField('When the last of its data was erased, a minute or more after it was closed.', { nullable: true })
  erased_at!: Date | null;

  @TimeField('When it was created.')
  created_at!: Date;

  @TimeField('When it or its secret last changed.')
  updated_at!: Date;
}

export class SavedAccount extends Account {
  @NestedField(`${WARNINGS_MEANING} Also if the archive cuts \`payload_retention\` short.`, [Warning], {
    optional: true,
  })
  warnings?: Warning[];
}

export class AccountPage extends PageOf(Account) {}

export class AccountFilter extends PageParams {
  @TextField('Any part of an id or a name, in any case.', { optional: true, maxLength: 256 })
  q?: string;
}

export class AccountChanges {
  @TextField('Left out, the name stays as it is.', { optional: true, nullable: true, maxLength: 256 })
  name?: string | null;

  @TextField('A secret that the customer already has. Left out, a new account gets a generated one.', IMPORTED_SECRET)
  secret?: string;

  @TextField(
    'From an admin only: `keep` or a duration, in place of `PAYLOAD_RETENTION`; `null` goes back to that. ' +
      '`ARCHIVE_AFTER` caps it. Left out, it stays as it is.',
    { ...PAYLOAD_RETENTION, optional: true, nullable: true },
  )
  payload_retention?: string | null;
}

export class Secret {
  @TextField('The signing secret.')
  secret!: string;

  @TextField('The secret before the last rotation, while the overlap lasts.', { nullable: true })
  previous_secret!: string | null;

  @TimeField('When the overlap ends.', { nullable: true })
  previous_expires_at!: Date | null;
}

export class RotatedSecret extends Secret {
  @NestedField(WARNINGS_MEANING, [Warning], { optional: true })
  warnings?: Warning[];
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

export function showAccount(account: AccountEntity, now: Date): Account {
  return {
    id: account.id,
    name: account.name,
    ...showPause(account, now),
    payload_retention: account.payloadRetention,
    previous_secret_expires_at: overlapEnd(account, now),
    closed_at: account.closedAt,
    erased_at: account.erasedAt,
    created_at: account.createdAt,
    updated_at: account.updatedAt,
  };
}

/** Undefined if no secret was imported, or there is nothing to say about it. */
export function warningsAbout(importedSecret: string | undefined): Warning[] | undefined {
  const message = importedSecret === undefined ? null : secretWarning(importedSecret);
  return message === null ? undefined : [{ field: 'secret', message }];
}

/** When the overlap in force ends, or null if there is none. */
export function overlapEnd({ previousExpiresAt }: AccountEntity, now: Date): Date | null {
  return previousExpiresAt && previousExpiresAt > now ? previousExpiresAt : null;
}

/**
 * Made from the encrypted secret, so that it cannot help to guess the secret. A new name leaves it as it is; the end
 * of an overlap changes it, and so does `reencrypt`.
 */
export function secretEtag(account: AccountEntity, now: Date): string {
  return etagOf(account.sealedSecret.toString('base64'), overlapEnd(account, now)?.getTime() ?? null);
}

export function showSecret(account: AccountEntity, cipher: Cipher, now: Date): Secret {
  const end = overlapEnd(account, now);
  return {
    secret: cipher.openText(account.sealedSecret),
    previous_secret: end && account.sealedPreviousSecret && cipher.openText(account.sealedPreviousSecret),
    previous_expires_at: end,
  };
}
