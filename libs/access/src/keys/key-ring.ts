import { scryptSync } from 'node:crypto';
import { EventsHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { DatabaseWentBack } from '#event-store';
import { Clock, Database, fromUuid, Settings, sha256Hex, type KeyRefusal } from '#platform';
import type { CallerKey } from '../roles/access.js';
import { refuseKey } from './ended-keys.js';
import { ENVIRONMENT_KEY_ID, ISSUED_KEY } from './issue-key.js';

/** How long a process goes on trusting a look-up, and so how long a key revoked elsewhere still works here. */
const TRUST_MS = 2000;

export const ENVIRONMENT_KEY: CallerKey = {
  id: ENVIRONMENT_KEY_ID,
  kind: 'key',
  role: 'admin',
  access: 'full',
  accountId: null,
  name: 'ADMIN_API_KEY',
  expiresAt: null,
};

const FIND_KEY = `
  SELECT id, kind, role, access, account_id AS "accountId", name, expires_at AS "expiresAt",
    admin_key_tag AS "adminKeyTag"
  FROM api_keys WHERE key_sha256 = $1`;

const FIND_ENDED_KEY = 'SELECT reason FROM ended_keys WHERE key_sha256 = $1';

/** Says whose a key is. Keys are compared by their hashes, so the time a comparison takes tells nothing of them. */
@EventsHandler(DatabaseWentBack)
export class KeyRing {
  private readonly environmentKeySha256: string | null;
  private tag?: string;
  /** Holds the look-up itself, so that a burst shares one query and its age counts from before the query ran. */
  private readonly lookUps = new LRUCache<string, Promise<CallerKey | KeyRefusal>>({ max: 10_000, ttl: TRUST_MS });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {
    this.environmentKeySha256 = settings.adminApiKey && sha256Hex(settings.adminApiKey);
  }

  /**
   * Tells one value of ADMIN_API_KEY from the next, so that links end with the value that made them. It is stored, so it
   * is a slow hash, and too short to confirm a guess.
   */
  get adminKeyTag(): string {
    return (this.tag ??= scryptSync(this.settings.adminApiKey ?? '', 'admin-key-tag', 3).toString('hex'));
  }

  /** Throws for a key that does not work, with the reason. */
  async identify(key: string): Promise<CallerKey> {
    const sha256 = sha256Hex(key);
    if (sha256 === this.environmentKeySha256) return ENVIRONMENT_KEY;
    if (!ISSUED_KEY.test(key)) throw refuseKey(key.startsWith('pdfr_') ? 'malformed' : 'unknown');
    const caller = await (this.lookUps.get(sha256) ?? this.lookUp(sha256));
    if (typeof caller === 'string') throw refuseKey(caller);
    if (caller.expiresAt && caller.expiresAt <= this.clock.now()) throw refuseKey('expired');
    return caller;
  }

  /** After a revocation, so that it holds at once in the process that was told. */
  forget(): void {
    this.lookUps.clear();
  }

  handle(): void {
    this.forget();
  }

  private lookUp(keySha256: string): Promise<CallerKey | KeyRefusal> {
    const caller = this.find([keySha256]);
    this.lookUps.set(keySha256, caller);
    caller.catch(() => this.lookUps.delete(keySha256));
    return caller;
  }

  /** Not by `database.read`, whose share of the connections can be taken up by slow lists. */
  private async find(values: [keySha256: string]): Promise<CallerKey | KeyRefusal> {
    type Row = CallerKey & { adminKeyTag: string | null };
    const [row] = await this.database.run<Row>({ name: 'find-key', text: FIND_KEY, values });
    if (!row) {
      const [ended] = await this.database.run<{ reason: KeyRefusal }>({ text: FIND_ENDED_KEY, values });
      return ended?.reason ?? 'unknown';
    }
    const { adminKeyTag, ...caller } = row;
    if (adminKeyTag !== null && adminKeyTag !== this.adminKeyTag) return 'revoked';
    return { ...caller, id: fromUuid('key', caller.id) };
  }
}
