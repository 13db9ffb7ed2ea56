import { unexpected, type Happened } from '../evolve.js';
import type { AccountEvent } from '../events.js';
import { afterPause, afterResume, NOT_PAUSED } from '../pause/pause.js';
import { NO_OVERLAP, overlapUntil } from '../secrets/secret-columns.js';
import type { AccountEntity } from './account.entity.js';

type Sealed = 'secret' | 'previous_secret' | 'signing_key' | 'previous_signing_key' | 'alert_emails';
/** An account's row. Where events may not hold a value, `audit verify` folds what they say of it in its place. */
export type AccountState = Omit<AccountEntity, Sealed> & Record<Sealed, unknown>;

/** As a new account begins, and as closing leaves one. */
const BLANK_ACCOUNT = {
  ...NO_OVERLAP,
  ...NOT_PAUSED,
  name: null,
  public_key_signatures: false,
  signing_key: null,
  previous_signing_key: null,
  payload_retention: null,
  alert_emails: null,
};

/** The row after an event, for the live path and `audit verify` alike. `values` has what the event may not hold. */
export function evolveAccount<Row extends AccountState>(
  row: Row,
  event: Happened & AccountEvent,
  values: Partial<Row>,
): Row {
  if ((event.type === 'AccountCreated') !== (row.version === 0)) throw unexpected(event);
  return { ...row, ...changeBy(event, row, values), version: event.version, updated_at: event.occurredAt };
}

function changeBy(
  event: Happened & AccountEvent,
  row: AccountState,
  values: Partial<AccountState>,
): Partial<AccountState> {
  const { name = null, secret, signing_key } = values;
  switch (event.type) {
    case 'AccountCreated':
      return { ...BLANK_ACCOUNT, name, secret, created_at: event.occurredAt, closed_at: null, erased_at: null };
    case 'AccountRenamed':
      return { name };
    case 'SecretRotated': {
      // The old key goes on signing for as long as the old secret does.
      const { previous_expires_at: end, public_key_sha256 } = event.data;
      const keys = public_key_sha256 && { signing_key, previous_signing_key: end && row.signing_key };
      return { secret, ...overlapUntil(end, row.secret), ...keys };
    }
    case 'SecretOverlapEnded':
      return { ...NO_OVERLAP, previous_signing_key: null };
    case 'PublicKeySignaturesSet':
      return { public_key_signatures: event.data.enabled, signing_key: signing_key ?? row.signing_key };
    case 'AccountPaused':
      return afterPause(event.data);
    case 'AccountResumed':
      return afterResume(event, row);
    case 'PayloadRetentionSet':
      return { payload_retention: event.data.payload_retention };
    case 'AlertEmailsSet':
      return { alert_emails: values.alert_emails };
    case 'AccountClosed':
      return { ...BLANK_ACCOUNT, secret, closed_at: event.occurredAt };
    case 'AccountErased':
      return { erased_at: event.occurredAt };
    default:
      throw unexpected(event);
  }
}
