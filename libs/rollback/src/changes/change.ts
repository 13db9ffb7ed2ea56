import type { KeyEvent } from '#access';
import type { AccountEvent, EndpointEvent } from '#accounts';
import type { DeliveryFact } from '#deliveries';
import type { ErasureFact } from '#erasure';
import type { Mark } from '#event-store';
import type { EventTypeSavedFact } from '#event-types';
import { timeOfId } from '#platform/pure';
import type { UndeliveredDismissedFact } from '#recovery';
import type { RejectedRecordAction } from '#rejected';

/** What must stay done if the database goes back in time. */
export type Withdrawal =
  | 'account_closed'
  | 'payloads_erased'
  | 'key_revoked'
  | 'name_erased'
  | 'endpoint_deleted'
  | 'endpoint_disabled'
  | 'overlap_ended'
  | 'alert_emails_removed'
  | 'paused'
  | 'retention_set';

/** What is in no log, and without which the wrong thing would be sent. Its account is paused. */
const NEW_VALUES = [
  'secret_set',
  'url_set',
  'credentials_set',
  'selection_set',
  'shape_set',
  'deliveries_cancelled',
] as const;

/** What does no harm while it is undone. It is listed, for someone to do again. */
const REMINDERS = [
  'alert_emails_set',
  'endpoint_enabled',
  'resumed',
  'renamed',
  'options_set',
  'key_created',
  'event_type_saved',
  'dismissed',
  'redriven',
] as const;

export type NewValue = (typeof NEW_VALUES)[number];
export type Reminder = (typeof REMINDERS)[number];
export type Action = Withdrawal | NewValue | Reminder;

export interface Effect {
  action: Action;
  /** Of an erasure: it covers the messages that are older. */
  before?: Date;
  /** A retention, the end of a pause, or an event type's name. */
  value?: string | null;
}

/** An effect with the event that had it. */
export interface Change extends Effect, Mark {
  accountId: string | null;
}

type KnownEvent = { actor: string } & (
  | AccountEvent
  | EndpointEvent
  | KeyEvent
  | ErasureFact
  | EventTypeSavedFact
  | DeliveryFact
  | UndeliveredDismissedFact
  | RejectedRecordAction
);

export function isNewValue(action: Action): action is NewValue {
  return NEW_VALUES.some((each) => each === action);
}

export function isReminder(action: Action): action is Reminder {
  return REMINDERS.some((each) => each === action);
}

/** What it is about. A bulk action changes many streams, and counts as one change of their account. */
export function subjectOf({ action, stream, accountId }: Change): string {
  const isBulk = action === 'deliveries_cancelled' || action === 'dismissed' || action === 'redriven';
  return isBulk ? `${action} ${accountId}` : stream;
}

const NONE: readonly Effect[] = [];

function effects(...actions: (Action | false)[]): Effect[] {
  return actions.flatMap((action) => (action ? { action } : []));
}

const anyGiven = (...values: unknown[]): boolean => values.some((value) => value !== undefined);

/** Takes any event. Most have no effect, and cost nothing. */
export function effectsOf(anyEvent: { type: string; data: object; actor: string }): readonly Effect[] {
  const { type, data, actor } = anyEvent as KnownEvent;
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
      // The new addresses are in no log, and the old ones may be the very ones that were replaced.
      return effects('alert_emails_removed', data.count > 0 && 'alert_emails_set');
    case 'PayloadRetentionSet':
      return [{ action: 'retention_set', value: data.payload_retention }];
    case 'AccountPaused':
    case 'EndpointPaused':
      return [{ action: 'paused', value: data.until }];
    case 'AccountResumed':
    case 'EndpointResumed':
      return effects(actor !== 'system' && 'resumed');
    case 'AccountRenamed':
      return effects('renamed');
    case 'ApiKeyCreated':
      return effects('key_created');
    case 'EventTypeSaved':
      return [{ action: 'event_type_saved', value: data.name }];
    case 'DeliveryCancelled':
      return effects(data.reason === 'requested' && 'deliveries_cancelled');
    case 'UndeliveredDismissed':
    case 'RecordDismissed':
      // A closed account's records are dismissed with no call, and will be again.
      return effects(actor.startsWith('key_') && 'dismissed');
    case 'RecordRedriven':
      return effects('redriven');
    case 'AccountCreated':
    case 'SecretRotated':
    case 'EndpointSecretRotated':
      return effects('secret_set');
    case 'PublicKeySignaturesSet':
      return effects(data.enabled ? 'credentials_set' : 'options_set');
    case 'EndpointCreated':
      return effects('url_set');
    case 'EndpointUpdated':
      return effects(
        data.url_sha256 !== undefined && 'url_set',
        data.has_secret !== undefined && 'secret_set',
        anyGiven(data.header_names, data.tls, data.auth, data.aws) && 'credentials_set',
        anyGiven(data.event_types, data.filter_sha256) && 'selection_set',
        anyGiven(data.type, data.template_sha256) && 'shape_set',
        anyGiven(data.ordered, data.rate_limit, data.description_changed) && 'options_set',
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
