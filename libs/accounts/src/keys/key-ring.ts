import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Clock, Database, fromUuid, Settings, sha256Hex } from '#platform';
import type { CallerKey } from './access.js';
import { ENVIRONMENT_KEY_ID, ISSUED_KEY } from './issue-key.js';

/** How long a process goes on trusting a look-up, and so how long a key revoked elsewhere still works here. */
const TRUST_MS = 2000;

export const ENVIRONMENT_KEY: CallerKey = {
  id: ENVIRONMENT_KEY_ID,
  kind: 'key',
  role: 'admin',
  accountId: null,
  name: 'ADMIN_API_KEY',
  expiresAt: null,
};

const FIND_KEY = `
  SELECT id, kind, role, account_id AS "accountId", name, expires_at AS "expiresAt"
  FROM api_keys WHERE key_sha256 = $1`;

/** Says whose a key is. Keys are compared by their hashes, so the time a comparison takes tells nothing of them. */
@Injectable()
export class KeyRing {
  private readonly environmentKeySha256: string | null;
  /** Holds the look-up itself, so that a burst shares one query and its age counts from before the query ran. */
  private readonly lookUps = new LRUCache<string, Promise<CallerKey | null>>({ max: 10_000, ttl: TRUST_MS });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    settings: Settings,
  ) {
    this.environmentKeySha256 = settings.adminApiKey && sha256Hex(settings.adminApiKey);
  }

  /** Null for a key that is unknown, revoked or expired. */
  async identify(key: string): Promise<CallerKey | null> {
    const sha256 = sha256Hex(key);
    if (sha256 === this.environmentKeySha256) return ENVIRONMENT_KEY;
    if (!ISSUED_KEY.test(key)) return null;
    const caller = await (this.lookUps.get(sha256) ?? this.lookUp(sha256));
    return caller?.expiresAt && caller.expiresAt <= this.clock.now() ? null : caller;
  }

  /** After a revocation, so that it holds at once in the process that was told. */
  forget(): void {
    this.lookUps.clear();
  }

  private lookUp(keySha256: string): Promise<CallerKey | null> {
    // Not `database.read`, whose share of the connections can be taken up by slow lists.
    const caller = this.database
      .run<CallerKey>({ name: 'find-key', text: FIND_KEY, values: [keySha256] })
      .then(([row]) => (row ? { ...row, id: fromUuid('key', row.id) } : null));
    this.lookUps.set(keySha256, caller);
    caller.catch(() => this.lookUps.delete(keySha256));
    return caller;
  }
}
