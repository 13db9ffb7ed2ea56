import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { CommandOf, ConflictError, fromUuid, isId, NotFoundError, toUuid } from '#platform';
import { appendEvents } from '../events.js';
import type { KeyKind } from '../roles/access.js';
import { rememberEndedKeys } from './ended-keys.js';
import { ENVIRONMENT_KEY_ID } from './issue-key.js';
import { KeyRing } from './key-ring.js';

interface RevokedRow {
  id: string;
  account_id: string | null;
  key_sha256: string;
  kind: KeyKind;
  created_at: Date;
  expires_at: Date | null;
}

const DELETE_KEY = 'DELETE FROM api_keys WHERE id = $1 RETURNING *';
const DELETE_LINKS = `
  DELETE FROM api_keys WHERE created_by = $1 AND kind = 'link' AND expires_at > $2
  RETURNING *`;

function appendRevoked(tx: Append, rows: readonly RevokedRow[], actor: string, data: { with_key?: string } = {}): void {
  appendEvents(
    tx,
    rows.map((row) => ({
      stream: fromUuid('key', row.id),
      version: 2,
      type: 'ApiKeyRevoked',
      accountId: row.account_id,
      occurredAt: row.created_at > tx.now ? row.created_at : tx.now,
      actor,
      data,
    })),
  );
}

export async function revokeKeysOf(tx: Append, accountId: string, actor: string): Promise<void> {
  const keys = await tx.query<RevokedRow>('DELETE FROM api_keys WHERE account_id = $1 RETURNING *', [accountId]);
  rememberEndedKeys(tx, keys, 'account_closed');
  // A link that has expired goes too, for its name, but needs no event.
  const revoked = keys.filter(({ kind, expires_at }) => kind === 'key' || (expires_at && expires_at > tx.now));
  appendRevoked(tx, revoked, actor);
}

/**
 * The dashboard links that a key made go with it: otherwise whoever stole it would keep a way in. False if there is no
 * such key. Call `KeyRing.forget` after the commit.
 */
export async function revokeKey(tx: Append, keyId: string, actor: string): Promise<boolean> {
  const [key] = await tx.query<RevokedRow>(DELETE_KEY, [toUuid(keyId)]);
  if (!key) return false;
  // A statement of its own, so that it sees a link whose making the first one had to wait for.
  const links = await tx.query<RevokedRow>(DELETE_LINKS, [key.id, tx.now]);
  rememberEndedKeys(tx, [key, ...links], 'revoked');
  appendRevoked(tx, [key], actor);
  appendRevoked(tx, links, actor, { with_key: keyId });
  return true;
}

export class RevokeApiKey extends CommandOf<{ keyId: string; actor: string }>() {}

@CommandHandler(RevokeApiKey)
export class RevokeApiKeyHandler implements ICommandHandler<RevokeApiKey> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ keyId, actor }: RevokeApiKey): Promise<void> {
    if (keyId === ENVIRONMENT_KEY_ID) {
      throw new ConflictError('This key comes from ADMIN_API_KEY. To revoke it, change that setting and restart.');
    }
    await this.eventStore.write(async (tx) => {
      if (isId('key', keyId) && (await revokeKey(tx, keyId, actor))) return;
      throw new NotFoundError(`There is no key ${keyId}. It may have been revoked already.`);
    });
    this.keyRing.forget();
  }
}
