import {
  ACCOUNT_ID,
  BooleanField,
  NestedField,
  NULLABLE,
  OPTIONAL,
  PageOf,
  PageParams,
  TextField,
  TextsField,
  TimeField,
} from '#platform';
import { showPause } from '../pause/pause.js';
import { overlapEnd } from '../secrets/secret-columns.js';
import { IMPORTED_SECRET, SECRET_WARNINGS_MEANING } from '../secrets/secret.dto.js';
import { Warning } from '../warning.dto.js';
import type { AccountEntity } from './account.entity.js';
import { PAYLOAD_RETENTION } from './payload-retention.js';

const ALERT_EMAILS = {
  optional: true,
  maxItems: 5,
  example: ['ops@customer.example'],
  item: {
    maxLength: 254,
    shape: {
      pattern: /^ *[^\x00-\x20\x7f@<>,;:"()[\]\\]+@[^\x00-\x20\x7f@<>,;:"()[\]\\]+ *$/, // eslint-disable-line no-control-regex
      rule: 'must be one e-mail address with no name, like ops@customer.example',
    },
  },
};

export class Account {
  @TextField("pdfRelay's id for the customer.", ACCOUNT_ID)
  id!: string;

  @TextField('A name for people to know it by.', NULLABLE)
  name!: string | null;

  @BooleanField('Whether all its deliveries wait.')
  paused!: boolean;

  @TimeField('When its pause ends by itself.', NULLABLE)
  paused_until!: Date | null;

  @TextField("How long its payloads are kept: `keep` or a duration. `null` for the installation's setting.", NULLABLE)
  payload_retention!: string | null;

  @BooleanField('Whether `webhook-signature` also carries a `v1a` signature, which its public key verifies.')
  public_key_signatures!: boolean;

  @TimeField('When the overlap of a rotation ends, while one is in force.', NULLABLE)
  previous_secret_expires_at!: Date | null;

  @TextsField(
    'Who gets its alert mails. Only when an admin or a provisioner reads or saves this one account.',
    ALERT_EMAILS,
  )
  alert_emails?: string[];

  @TimeField('When it was closed.', NULLABLE)
  closed_at!: Date | null;

  @TimeField('When the last of its data was erased, a minute or more after it was closed.', NULLABLE)
  erased_at!: Date | null;

  @BooleanField(
    'Whether events from before version 0.2.0 hold names of it, its keys or its links. Closing leaves those.',
  )
  names_in_history!: boolean;

  @TimeField('When it was created.')
  created_at!: Date;

  @TimeField('When it or its secret last changed.')
  updated_at!: Date;
}

export class SavedAccount extends Account {
  @NestedField(SECRET_WARNINGS_MEANING, [Warning], OPTIONAL)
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
      'Left out, it stays as it is.',
    { ...PAYLOAD_RETENTION, optional: true, nullable: true },
  )
  payload_retention?: string | null;

  @TextsField('From an admin or a provisioner only: who gets its alert mails. Left out, they stay as they are.', {
    ...ALERT_EMAILS,
    nullable: true,
  })
  alert_emails?: string[] | null;

  @BooleanField(
    'Whether `webhook-signature` also carries a `v1a` (Ed25519) signature. Left out, it stays as it is.',
    OPTIONAL,
  )
  public_key_signatures?: boolean;
}

export function showAccount(account: AccountEntity, now: Date): Account {
  return {
    id: account.id,
    name: account.name,
    ...showPause(account, now),
    payload_retention: account.payload_retention,
    public_key_signatures: account.public_key_signatures,
    previous_secret_expires_at: overlapEnd(account, now),
    closed_at: account.closed_at,
    erased_at: account.erased_at,
    names_in_history: account.names_in_history,
    created_at: account.created_at,
    updated_at: account.updated_at,
  };
}
