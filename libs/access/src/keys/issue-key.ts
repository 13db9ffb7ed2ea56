import { randomBytes } from 'node:crypto';
import type { Append } from '#event-store';
import { newId, NIL_UUID, fromUuid, sha256Hex, toUuid } from '#platform';
import { appendEvents, type KeyEvent } from '../events.js';
import { recordName } from '../names/history-names.js';
import type { CallerKey, KeyRole } from '../roles/access.js';
import { ApiKeyEntity } from './api-key.entity.js';
import { refuseKey } from './ended-keys.js';

/** ADMIN_API_KEY has no row. Its id is a constant: one made from the key would put a hash of it in history. */
export const ENVIRONMENT_KEY_ID = fromUuid('key', NIL_UUID);

export const ISSUED_KEY = /^pdfr_[0-9a-f]{64}$/;

type KeyFacts = { role: KeyRole; accountId: string | null; name: string | null } & (
  { kind: 'key'; expiresAt: Date | null } | { kind: 'link'; expiresAt: Date; adminKeyTag: string | null }
);

/** The caller holds the lock of the key's account, if it has one, so that closing the account cannot miss the key. */
export async function issueKey(
  tx: Append,
  facts: KeyFacts,
  issuer: CallerKey,
): Promise<{ row: ApiKeyEntity; key: string }> {
  await holdIssuer(tx, issuer);
  const id = newId('key', tx.now);
  const key = `pdfr_${randomBytes(32).toString('hex')}`;
  const row = {
    adminKeyTag: null,
    ...facts,
    uuid: toUuid(id),
    keySha256: sha256Hex(key),
    createdBy: toUuid(issuer.id),
    createdAt: tx.now,
    lastUsedAt: null,
  };
  await tx.manager.insert(ApiKeyEntity, row);

  const { role, accountId } = facts;
  const name = recordName(tx, accountId, facts.name);
  const event: KeyEvent =
    facts.kind === 'link'
      ? { type: 'DashboardLinkCreated', data: { ...name, expires_at: facts.expiresAt.toISOString() } }
      : { type: 'ApiKeyCreated', data: { role, ...name, expires_at: facts.expiresAt?.toISOString() } };
  appendEvents(tx, [{ ...event, stream: id, version: 1, accountId, occurredAt: tx.now, actor: issuer.id }]);
  return { row, key };
}

/** A revoked key lives on for a moment in other processes' caches, and must not use it to make a successor. */
async function holdIssuer(tx: Append, issuer: CallerKey): Promise<void> {
  if (issuer.id === ENVIRONMENT_KEY_ID) return;
  const rows = await tx.query('SELECT FROM api_keys WHERE id = $1 FOR SHARE', [toUuid(issuer.id)]);
  if (rows.length === 0) throw refuseKey('revoked');
}
