import { createHmac, hkdfSync } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, Settings } from '#platform';
import type { TreeHead } from '../tree/check-proofs.js';
import { agreesWithNote, DEFAULT_ORIGIN, isSigned, makeCheckpoint, whyUntrusted } from './checkpoint.js';
import { SigningKey } from './signed-note.js';
import { EMPTY_TREE, saveFirstCheckpoint, type StoredCheckpoint } from './stored-checkpoint.js';

/**
 * Makes checkpoints, and tells the service's own from those that someone wrote into the database. An unsigned one
 * carries a MAC under ENCRYPTION_KEY; without it, removing a signature would look like a signing key being set for the
 * first time.
 */
@Injectable()
export class Notary implements OnModuleInit {
  readonly key: SigningKey | null;
  readonly origin: string;
  /** AUDIT_SIGNING_KEY's, then AUDIT_PREVIOUS_KEY. */
  readonly publicKeys: readonly Buffer[];
  private readonly macKeys: readonly Buffer[];

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {
    this.key = settings.auditSigningKey && new SigningKey(settings.auditSigningKey);
    this.origin = settings.proofs.origin ?? DEFAULT_ORIGIN;
    this.publicKeys = [this.key?.publicKey, settings.auditPreviousKey].filter((key) => Buffer.isBuffer(key));
    this.macKeys = settings.encryptionKeys.map((key) => Buffer.from(hkdfSync('sha256', key, '', 'checkpoint', 32)));
  }

  /** The first checkpoint is older than the first event, so events with no checkpoint mean that it was deleted. */
  async onModuleInit(): Promise<void> {
    if (this.macKeys.length > 0) await this.database.run(saveFirstCheckpoint(this.attest(EMPTY_TREE)));
  }

  attest(head: TreeHead): StoredCheckpoint {
    const checkpoint = makeCheckpoint(head, this.key, this.origin);
    return { checkpoint, mac: this.key ? null : (this.macsOf(checkpoint.note)[0] ?? null) };
  }

  /** Why the service must not build on this checkpoint, as the end of a sentence; null if it may. */
  whyForeign({ checkpoint, mac }: StoredCheckpoint): string | null {
    if (isSigned(checkpoint) || !agreesWithNote(checkpoint)) return whyUntrusted(checkpoint, this.publicKeys);
    const isOurs = mac !== null && this.macsOf(checkpoint.note).includes(mac);
    return isOurs || this.settings.auditPreviousKey === 'none' ? null : 'was removed, or not written by this service';
  }

  private macsOf(note: string): string[] {
    return this.macKeys.map((key) => createHmac('sha256', key).update(note).digest('base64'));
  }
}
