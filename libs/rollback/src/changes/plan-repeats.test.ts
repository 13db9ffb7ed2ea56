import { describe, expect, it } from 'vitest';
import type { StoredEvent } from '#event-store/pure';
import type { Action, Change } from './change.js';
import { planRepeats } from './plan-repeats.js';

const [ACCOUNT, ENDPOINT] = ['acct:a', 'ep_1'];

function lost(action: Action, stream: string, at: number): Change {
  return { action, stream, accountId: 'a', position: at, version: at, occurredAt: new Date(at), before: new Date(at) };
}

type HeldEvent = [type: string, stream: string, at: number, data?: object, actor?: string];

function plan(changes: Change[], ...held: HeldEvent[]): string[] {
  const streams = new Map<string, StoredEvent[]>();
  for (const [type, stream, at, data = {}, actor = 'key_1'] of [
    ['EndpointCreated', ENDPOINT, 0] as HeldEvent,
    ...held,
  ]) {
    const event = { type, stream, accountId: 'a', position: at, version: at, occurredAt: new Date(at) };
    streams.set(stream, [...(streams.get(stream) ?? []), { ...event, actor, dataText: JSON.stringify(data) }]);
  }
  const { withdrawals, values, reminders } = planRepeats(changes, { streams, rollbacks: [] });
  return [...withdrawals, ...values, ...reminders].map(({ action, version }) => `${action} ${version}`);
}

describe('what a rollback leaves to do', () => {
  it('follows the last decision about an endpoint, in whatever order the logs come', () => {
    const changes = [1, 2, 3].map((at) => lost(at === 2 ? 'endpoint_enabled' : 'endpoint_disabled', ENDPOINT, at));

    expect(plan(changes.toReversed())).toEqual(['endpoint_disabled 3']);
    expect(plan(changes.slice(0, 2).toReversed())).toEqual(['endpoint_enabled 2']);
    expect(plan(changes, ['EndpointEnabled', ENDPOINT, 4])).toEqual([]);
  });

  it('is nothing but the closing for an account that was closed', () => {
    const changes = [
      lost('url_set', ENDPOINT, 1),
      lost('payloads_erased', 'era_1', 2),
      lost('account_closed', ACCOUNT, 3),
    ];

    expect(plan(changes)).toEqual(['account_closed 3']);
    expect(plan(changes, ['AccountClosed', ACCOUNT, 4])).toEqual([]);
  });

  it("includes the erasure of a person's name, until it is done again", () => {
    const changes = [lost('name_erased', 'key_1', 2)];

    expect(plan(changes, ['StaffSignedIn', 'key_1', 1])).toEqual(['name_erased 2']);
    expect(plan(changes, ['StaffSignedIn', 'key_1', 1], ['StaffNameErased', 'key_1', 3])).toEqual([]);
  });

  it('removes alert addresses that were replaced, and asks for the new ones until someone saves some', () => {
    const changes = [lost('alert_emails_set', ACCOUNT, 1), lost('alert_emails_removed', ACCOUNT, 1)];
    const after = (...held: HeldEvent[]) => plan(changes, ['AccountCreated', ACCOUNT, 0], ...held);

    expect(after()).toEqual(['alert_emails_removed 1', 'alert_emails_set 1']);
    expect(after(['AlertEmailsSet', ACCOUNT, 2, { count: 0 }, 'system'])).toEqual(['alert_emails_set 1']);
    expect(after(['AlertEmailsSet', ACCOUNT, 2, { count: 1 }])).toEqual([]);
  });

  it('sets the last retention, though a process has repeated an earlier one, unless someone has set one since', () => {
    const changes = ['1h', 'keep'].map((value, n) => ({ ...lost('retention_set', ACCOUNT, n + 1), value }));
    const after = (payload_retention: string, actor: string) =>
      plan(changes, ['PayloadRetentionSet', ACCOUNT, 3, { payload_retention }, actor]);

    expect([after('1h', 'system'), after('keep', 'system'), after('1h', 'key_1')]).toEqual([
      ['retention_set 2'],
      [],
      [],
    ]);
  });

  it('pauses again what was not resumed afterwards', () => {
    const changes = [lost('paused', ENDPOINT, 1), lost('resumed', ENDPOINT, 2)];

    expect(plan(changes.slice(0, 1))).toEqual(['paused 1']);
    expect(plan(changes)).toEqual(['resumed 2']);
    expect(plan(changes, ['EndpointResumed', ENDPOINT, 3])).toEqual([]);
  });

  it('names a bulk action once', () => {
    expect(plan([1, 2].map((at) => lost('deliveries_cancelled', `dlv_${at}`, at)))).toEqual(['deliveries_cancelled 2']);
  });

  it('is the widest of the erasures of an account', () => {
    expect(plan([1, 3, 2].map((at) => lost('payloads_erased', `era_${at}`, at)))).toEqual(['payloads_erased 3']);
  });

  it('includes a lost secret until someone sets it again, which a message that makes the account anew does not', () => {
    const changes = [lost('secret_set', ACCOUNT, 1)];

    expect(plan(changes, ['AccountCreated', ACCOUNT, 2])).toEqual(['secret_set 1']);
    expect(plan(changes, ['SecretRotated', ACCOUNT, 2])).toEqual([]);
  });
});
