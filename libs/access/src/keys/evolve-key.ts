import type { KeyEvent, NameFields } from '../events.js';
import type { KeyAccess, KeyKind, KeyRole } from '../roles/access.js';

/** What history says of a key. */
export interface Key {
  /** What stands for its name in history. */
  named: NameFields;
  kind: KeyKind;
  role: KeyRole;
  access: KeyAccess;
  account_id: string | null;
  created_by: string;
  created_at: Date;
  expires_at: Date | null;
  revoked_at: Date | null;
}

export type KeyFact = KeyEvent & { accountId: string | null; actor: string; occurredAt: Date };

/** The one fold of a key's events: for a new key's row, for naming actors and for `audit verify`. */
export function evolveKey(key: Key | null, event: KeyFact): Key {
  if (!key) return newKey(event);
  if (event.type === 'ApiKeyRevoked' && !key.revoked_at) return { ...key, revoked_at: event.occurredAt };
  if (event.type === 'StaffNameErased' && key.kind === 'session') return key;
  throw misplaced(event);
}

export function foldKey([first, ...later]: readonly [KeyFact, ...KeyFact[]]): Key {
  return later.reduce(evolveKey, evolveKey(null, first));
}

function newKey(event: KeyFact): Key {
  if (event.type === 'ApiKeyRevoked' || event.type === 'StaffNameErased') throw misplaced(event);
  const { name, name_sha256, expires_at } = event.data;
  const common = {
    named: { name, name_sha256 },
    account_id: event.accountId,
    created_by: event.actor,
    created_at: event.occurredAt,
    expires_at: expires_at ? new Date(expires_at) : null,
    revoked_at: null,
  };
  switch (event.type) {
    case 'ApiKeyCreated':
      return { ...common, kind: 'key', role: event.data.role, access: 'full' };
    case 'StaffSignedIn':
      return { ...common, kind: 'session', role: event.data.role, access: 'full' };
    case 'DashboardLinkCreated':
      return { ...common, kind: 'link', role: 'account', access: event.data.access ?? 'full' };
  }
}

function misplaced({ type }: KeyEvent): Error {
  return new Error(`${type} does not belong where it is`);
}
