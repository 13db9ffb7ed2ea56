import type { KeyEvent } from '#access';
import type { AccountEvent, EndpointEvent } from '#accounts';
import type { ErasureFact } from '#erasure';
import type { Mark } from '#event-store';
import { timeOfId } from '#platform/pure';

/** What must stay done if the database goes back in time. */
export type Withdrawal =
  | 'account_closed'
  | 'payloads_erased'
  | 'key_revoked'
  | 'name_erased'
  | 'endpoint_deleted'
  | 'endpoint_disabled'
  | 'overlap_ended'
  | 'alert_emails_removed';

/** What cannot be repeated, because its value is in no log. */
export type NewValue = 'secret_set' | 'url_set' | 'credentials_set';

/** The last two are only noted so that an earlier disabling or removal is not repeated. */
export type Action = Withdrawal | NewValue | 'endpoint_enabled' | 'alert_emails_set';

export interface Effect {
  action: Action;
  /** Of an erasure: it covers the messages that are older. */
  before?: Date;
}

/** An effect with the event that had it. Its stream is the account's, or the id of the endpoint or key. */
export interface Change extends Effect, Mark {
  accountId: string | null;
}

type KnownEvent = AccountEvent | EndpointEvent | KeyEvent | ErasureFact;

export function isNewValue(action: Action): action is NewValue {
  return action === 'secret_set' || action === 'url_set' || action === 'credentials_set';
}

const NONE: readonly Effect[] = [];

function effects(...actions: (Action | false)[]): Effect[] {
  return actions.flatMap((action) => (action ? { action } : []));
}

/** Takes any event. Most have no effect, and cost nothing. */
export function effectsOf(anyEvent: { type: string; data: object }): readonly Effect[] {
  const { type, data } = anyEvent as KnownEvent;
  switch (type) {
    case 'AccountClosed':
      return effects('account_closed');
    case 'ApiKeyRevoked':
      return effects('key_revoked');
    case 'StaffNameErased':
      return effects('name_erased');
    case 'EndpointDeleted':
      return effects('endpoint_deleted');
    case 'EndpointDisabled':
      return effects('endpoint_disabled');
    case 'EndpointEnabled':
      return effects('endpoint_enabled');
    case 'SecretOverlapEnded':
    case 'EndpointSecretOverlapEnded':
      return effects('overlap_ended');
    case 'AlertEmailsSet':
      return effects(data.count === 0 ? 'alert_emails_removed' : 'alert_emails_set');
    case 'AccountCreated':
    case 'SecretRotated':
    case 'EndpointSecretRotated':
      return effects('secret_set');
    case 'PublicKeySignaturesSet':
      return effects(data.public_key_sha256 !== undefined && 'credentials_set');
    case 'EndpointCreated':
      return effects('url_set');
    case 'EndpointUpdated':
      return effects(
        data.url_sha256 !== undefined && 'url_set',
        data.has_secret !== undefined && 'secret_set',
        [data.header_names, data.tls, data.auth, data.aws].some((value) => value !== undefined) && 'credentials_set',
      );
    case 'PayloadsErased': {
      // Retention and a closing erase again by themselves. The ids would make a line too long for some log readers.
      if (data.reason !== 'requested') return NONE;
      const newest = Math.max(...data.message_ids.map((id) => timeOfId(id).getTime()));
      return [{ action: 'payloads_erased', before: new Date(newest + 1) }];
    }
    default:
      return NONE;
  }
}
