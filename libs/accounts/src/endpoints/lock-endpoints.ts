import { arrayOf, fromUuid, toUuid, type Session } from '#platform';

export interface LockedEndpoint {
  id: string;
  accountId: string;
  origin: string;
  enabled: boolean;
  /** That of its event stream. */
  version: number;
}

const LOCK_THEIR_ACCOUNTS = `
  SELECT FROM accounts WHERE id = ANY(ARRAY(SELECT account_id FROM endpoints WHERE id = ANY($1::uuid[])))
  ORDER BY id FOR NO KEY UPDATE`;

const LOCK_ENDPOINTS = `
  SELECT id, account_id AS "accountId", origin, enabled, version FROM endpoints
  WHERE id = ANY($1::uuid[]) ORDER BY id FOR NO KEY UPDATE`;

/**
 * Keeps these endpoints (`ep_…`) from changing until the transaction ends, and gives them as they then stand, in id
 * order. Their accounts are locked first, because a change to an endpoint also writes its account's `routing_version`.
 */
export async function lockEndpoints(tx: Session, ids: readonly string[]): Promise<LockedEndpoint[]> {
  if (ids.length === 0) return [];
  const values = [arrayOf('uuid', ids.map(toUuid))];
  await tx.query(LOCK_THEIR_ACCOUNTS, values);
  const rows = await tx.query<LockedEndpoint>(LOCK_ENDPOINTS, values);
  return rows.map((row) => ({ ...row, id: fromUuid('ep', row.id) }));
}
