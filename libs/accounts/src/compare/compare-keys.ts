import { difference } from '#event-store';
import { fromUuid, isId, toUuid } from '#platform';
import { API_KEYS_TABLE, foldKey, type Key, type KeyEvent } from '#access';
import { toldName, type SettingsTable } from './settings-table.js';

/** A process clears away expired links and sessions by its own reading of the database's clock, which can be a little ahead. */
const CLOCK_SLACK_MS = 5000;

type Row = Omit<Key, 'named' | 'revoked_at'> & { id: string; name: string | null };

export const keysTable: SettingsTable<Row, KeyEvent> = {
  table: API_KEYS_TABLE,
  columns: `
    id, kind, role, access, account_id, name, 'key_' || encode(uuid_send(created_by), 'hex') AS created_by,
    created_at, expires_at`,
  firstEvents: ['ApiKeyCreated', 'DashboardLinkCreated', 'StaffSignedIn'],
  streamOf: (id) => fromUuid('key', id),
  idOf: (stream) => (isId('key', stream) ? toUuid(stream) : null),

  differences(events, stored, around) {
    const { named, revoked_at, ...key } = foldKey(events);
    if (revoked_at) return stored ? ['is there, though the events say that it was revoked'] : [];
    if (!stored) {
      const hasExpired = key.expires_at !== null && key.expires_at.getTime() <= around.now.getTime() + CLOCK_SLACK_MS;
      return hasExpired && key.kind !== 'key' ? [] : ['is missing'];
    }
    const name = toldName(named, stored, around);
    return [difference<Omit<Row, 'id'>>({ ...key, name }, stored) ?? []].flat();
  },
};
