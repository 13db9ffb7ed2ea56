import { accountStream } from '#accounts';
import { eventJson, type Rollback, type StoredEvent } from '#event-store/pure';
import { effectsOf, isNewValue, type Action, type Change, type NewValue, type Withdrawal } from './change.js';

export type LostWithdrawal = Change & { action: Withdrawal };
export type LostValue = Change & { action: NewValue; accountId: string };

export interface Plan {
  withdrawals: LostWithdrawal[];
  /** Their accounts must be paused. */
  values: LostValue[];
}

/** What the database holds now. */
export interface Held {
  /** The events of the changes' streams, and of their accounts'. */
  streams: ReadonlyMap<string, readonly StoredEvent[]>;
  rollbacks: readonly Rollback[];
}

type Step = Pick<Change, 'action' | 'occurredAt'>;

function stepsOf(events: readonly StoredEvent[] = []): Step[] {
  // An account that a message has made again has a secret that its customer has never seen.
  return events
    .filter(({ type }) => type !== 'AccountCreated')
    .flatMap((event) => effectsOf(eventJson(event)).map(({ action }) => ({ action, occurredAt: event.occurredAt })));
}

/** What is still to do about lost changes. What was done already, or decided anew since, is left alone. */
export function planRepeats(lostChanges: readonly Change[], { streams, rollbacks }: Held): Plan {
  const lost = lostChanges.toSorted((a, b) => Number(a.occurredAt) - Number(b.occurredAt) || a.version - b.version);
  const lostByStream = new Map<string, Change[]>();
  for (const change of lost) lostByStream.set(change.stream, [...(lostByStream.get(change.stream) ?? []), change]);
  const has = (steps: readonly Step[] = [], ...actions: Action[]): boolean =>
    steps.some(({ action }) => actions.includes(action));

  const isDue = (change: Change): boolean => {
    const exists = (streams.get(change.stream)?.length ?? 0) > 0;
    const held = stepsOf(streams.get(change.stream));
    const heldSince = held.filter(({ occurredAt }) => occurredAt > change.occurredAt);
    const alsoLost = lostByStream.get(change.stream) ?? [];
    const lostSince = alsoLost.slice(alsoLost.indexOf(change) + 1);
    const account = accountStream(change.accountId ?? '');

    if (has(stepsOf(streams.get(account)), 'account_closed') || has(lostSince, change.action)) return false;
    if (change.action === 'account_closed') return true;
    if (has(lostByStream.get(account), 'account_closed')) return false;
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
      // Addresses that took their place and were lost too do not bring the old ones back.
      case 'alert_emails_removed':
        return exists && !has(heldSince, 'alert_emails_removed', 'alert_emails_set');
      case 'alert_emails_set':
      case 'endpoint_enabled':
        return false;
      case 'secret_set':
      case 'url_set':
      case 'credentials_set': {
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
        : !isNewValue(change.action),
    ),
    values: due.filter((change): change is LostValue => isNewValue(change.action)),
  };
}
