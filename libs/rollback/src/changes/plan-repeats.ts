import { accountStream } from '#accounts';
import { eventJson, isSameEvent, type Rollback, type StoredEvent } from '#event-store';
import {
  effectsOf,
  isNewValue,
  isReminder,
  subjectOf,
  type Action,
  type Change,
  type Effect,
  type NewValue,
  type Reminder,
  type Withdrawal,
} from './change.js';

export type LostWithdrawal = Change & { action: Withdrawal };
export type LostValue = Change & { action: NewValue; accountId: string };
export type LostReminder = Change & { action: Reminder };

export interface Plan {
  withdrawals: LostWithdrawal[];
  /** Their accounts must be paused. */
  values: LostValue[];
  reminders: LostReminder[];
}

/** What the database holds now. */
export interface Held {
  /** The events of the changes' streams, and of their accounts'. */
  streams: ReadonlyMap<string, readonly StoredEvent[]>;
  rollbacks: readonly Rollback[];
}

type Step = Effect & Pick<StoredEvent, 'occurredAt' | 'actor'>;

function stepsOf(events: readonly StoredEvent[] = []): Step[] {
  // An account that a message has made again has a secret that its customer has never seen.
  return events
    .filter(({ type }) => type !== 'AccountCreated')
    .flatMap((event) =>
      effectsOf(eventJson(event)).map((effect) => ({ ...effect, occurredAt: event.occurredAt, actor: event.actor })),
    );
}

/** What is still to do about lost changes. What was done already, or decided anew since, is left alone. */
export function planRepeats(lostChanges: readonly Change[], { streams, rollbacks }: Held): Plan {
  const lost = lostChanges.toSorted(
    (a, b) =>
      Number(a.occurredAt) - Number(b.occurredAt) || a.position - b.position || a.action.localeCompare(b.action),
  );
  const lostBySubject = new Map<string, Change[]>();
  for (const change of lost) {
    const subject = subjectOf(change);
    lostBySubject.set(subject, [...(lostBySubject.get(subject) ?? []), change]);
  }
  const has = (steps: readonly Effect[] = [], ...actions: Action[]): boolean =>
    steps.some(({ action }) => actions.includes(action));

  const isDue = (change: Change): boolean => {
    const exists = (streams.get(change.stream)?.length ?? 0) > 0;
    const held = stepsOf(streams.get(change.stream));
    const heldSince = held.filter(({ occurredAt }) => occurredAt > change.occurredAt);
    // Another process may have repeated an earlier change, which is no new decision.
    const decidedSince = heldSince.filter(({ actor }) => actor !== 'system');
    const alsoLost = lostBySubject.get(subjectOf(change)) ?? [];
    const lostSince = alsoLost.slice(alsoLost.indexOf(change) + 1).filter((other) => !isSameEvent(change, other));
    const account = accountStream(change.accountId ?? '');

    if (has(stepsOf(streams.get(account)), 'account_closed') || has(lostSince, change.action)) return false;
    if (change.action === 'account_closed') return true;
    if (has(lostBySubject.get(account), 'account_closed')) return false;
    if (has([...held, ...lostSince], 'endpoint_deleted')) return false;
    switch (change.action) {
      case 'payloads_erased':
        return true;
      case 'endpoint_deleted':
        return exists;
      case 'key_revoked':
      case 'name_erased':
        return exists && !has(held, change.action);
      case 'endpoint_disabled':
        return exists && !has([...heldSince, ...lostSince], 'endpoint_enabled', 'endpoint_disabled');
      case 'overlap_ended':
        return exists && !has(heldSince, 'overlap_ended', 'secret_set');
      case 'alert_emails_removed':
        return exists && !has(heldSince, 'alert_emails_removed');
      case 'paused':
        return exists && !has([...heldSince, ...lostSince], 'paused', 'resumed');
      case 'retention_set': {
        const inForce = held.findLast(({ action }) => action === 'retention_set')?.value ?? null;
        return inForce !== change.value && !has(decidedSince, 'retention_set');
      }
      case 'alert_emails_set':
        return !has([...decidedSince, ...lostSince], 'alert_emails_removed');
      case 'endpoint_enabled':
        return !has([...decidedSince, ...lostSince], 'endpoint_enabled', 'endpoint_disabled');
      case 'resumed':
        return !has([...decidedSince, ...lostSince], 'paused', 'resumed');
      case 'key_created':
        return !has(lostSince, 'key_revoked');
      case 'renamed':
      case 'options_set':
      case 'event_type_saved':
      case 'dismissed':
      case 'redriven':
        return !has(decidedSince, change.action);
      case 'secret_set':
      case 'url_set':
      case 'credentials_set':
      case 'selection_set':
      case 'shape_set':
      case 'deliveries_cancelled': {
        const wasPaused = rollbacks.some(
          ({ detectedAt, pausedAccounts }) =>
            detectedAt > change.occurredAt && pausedAccounts.includes(change.accountId ?? ''),
        );
        return !wasPaused && !has(heldSince, change.action);
      }
    }
  };

  const due = lost.filter(isDue);
  const widestErasures = new Map<string | null, Change>();
  for (const change of due.filter(({ action }) => action === 'payloads_erased')) {
    const widest = widestErasures.get(change.accountId);
    if (!widest || Number(change.before) > Number(widest.before)) widestErasures.set(change.accountId, change);
  }
  return {
    withdrawals: due.filter((change): change is LostWithdrawal =>
      change.action === 'payloads_erased'
        ? widestErasures.get(change.accountId) === change
        : !isNewValue(change.action) && !isReminder(change.action),
    ),
    values: due.filter((change): change is LostValue => isNewValue(change.action)),
    reminders: due.filter((change): change is LostReminder => isReminder(change.action)),
  };
}
