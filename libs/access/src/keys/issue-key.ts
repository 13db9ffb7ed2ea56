import { randomBytes } from 'node:crypto';
import type { Append } from '#event-store';
import { newId, NIL_UUID, fromUuid, sha256Hex, toUuid } from '#platform';
import { appendEvents, type KeyEvent, type NameFields } from '../events.js';
import { recordName } from '../names/history-names.js';
import type { CallerKey } from '../roles/access.js';
import { ApiKeyEntity } from './api-key.entity.js';
import { refuseKey } from './ended-keys.js';
import { evolveKey } from './evolve-key.js';

/** ADMIN_API_KEY has no row. Its id is a constant: one made from the key would put a hash of it in history. */
export const ENVIRONMENT_KEY_ID = fromUuid('key', NIL_UUID);

export const ISSUED_KEY = /^pdfr_[0-9a-f]{64}$/;

interface KeyOrder {
  accountId: string | null;
  name: string | null;
  /** The first event of the key, given the fields that stand for its name. */
  event: (name: NameFields) => KeyEvent;
  adminKeyTag?: string | null;
}

/** The caller holds the lock of the key's account, if it has one, so that closing the account cannot miss the key. */
export async function issueKey(
  tx: Append,
  issuer: CallerKey | 'itself',
  { accountId, name, event, adminKeyTag = null }: KeyOrder,
): Promise<{ row: ApiKeyEntity; key: string }> {
  if (issuer !== 'itself') await holdIssuer(tx, issuer);
  const id = newId('key', tx.now);
  const actor = issuer === 'itself' ? id : issuer.id;
  const key = `pdfr_${randomBytes(32).toString('hex')}`;
  const fact = { ...event(recordName(tx, accountId, name)), accountId, occurredAt: tx.now, actor };
  const row = {
    ...evolveKey(null, fact),
    id: toUuid(id),
    name,
    key_sha256: sha256Hex(key),
    created_by: toUuid(actor),
    admin_key_tag: adminKeyTag,
    last_used_at: null,
  };
  await tx.manager.insert(ApiKeyEntity, row);
  appendEvents(tx, [{ ...fact, stream: id, version: 1 }]);
  return { row, key };
}

/** A revoked key lives on for a moment in other processes' caches, and must not use it to make a successor. */
async function holdIssuer(tx: Append, issuer: CallerKey): Promise<void> {
  if (issuer.id === ENVIRONMENT_KEY_ID) return;
  const rows = await tx.query('SELECT FROM api_keys WHERE id = $1 FOR SHARE', [toUuid(issuer.id)]);
  if (rows.length === 0) throw refuseKey('revoked');
}
