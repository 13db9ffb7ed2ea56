import { difference } from '#event-store';
import { fromUuid, isId, toUuid } from '#platform';
import { API_KEYS_TABLE, type KeyEvent } from '#access';
import { toldName, toldTime, unexpected, type SettingsTable } from './settings-table.js';

/** A process clears away expired links by its own reading of the database's clock, which can be a little ahead. */
const CLOCK_SLACK_MS = 5000;

interface Row {
  id: string;
  kind: string;
  role: string;
  account_id: string | null;
  name: string | null;
  created_by: string;
  created_at: Date;
  expires_at: Date | null;
}

export const keysTable: SettingsTable<Row, KeyEvent> = {
  table: API_KEYS_TABLE,
  columns: `
    id, kind, role, account_id, name, 'key_' || encode(uuid_send(created_by), 'hex') AS created_by, created_at,
    expires_at`,
  firstEvents: ['ApiKeyCreated', 'DashboardLinkCreated'],
  streamOf: (id) => fromUuid('key', id),
  idOf: (stream) => (isId('key', stream) ? toUuid(stream) : null),

  differences([created, next], stored, around) {
    if (created.type !== 'ApiKeyCreated' && created.type !== 'DashboardLinkCreated') throw unexpected(created);
    if (next && next.type !== 'ApiKeyRevoked') throw unexpected(next);
    if (next) return stored ? ['is there, though the events say that it was revoked'] : [];

    const isLink = created.type === 'DashboardLinkCreated';
    const expiry = toldTime(created.data.expires_at);
    if (!stored) {
      const mayBeGone = isLink && expiry !== null && expiry.getTime() <= around.now.getTime() + CLOCK_SLACK_MS;
      return mayBeGone ? [] : ['is missing'];
    }
    const expected: Omit<Row, 'id'> = {
      kind: isLink ? 'link' : 'key',
      role: isLink ? 'account' : created.data.role,
      account_id: created.accountId,
      name: toldName(created.data, stored, around),
      created_by: created.actor,
      created_at: created.occurredAt,
      expires_at: expiry,
    };
    return [difference(expected, stored) ?? []].flat();
  },
};
