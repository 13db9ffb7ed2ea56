import { createHmac, hkdfSync } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, SettingError, Settings } from '#platform';
import { Owners } from '../statement/owners.js';
import type { TreeHead } from '../tree/check-proofs.js';
import {
  agreesWithNote,
  type Checkpoint,
  DEFAULT_ORIGIN,
  isSigned,
  makeCheckpoint,
  signerOf,
  whyUntrusted,
} from './checkpoint.js';
import { SigningKey } from './signed-note.js';
import { EMPTY_TREE, saveFirstCheckpoint, type StoredCheckpoint } from './stored-checkpoint.js';

/** Signs checkpoints, and tells the service's own from those that someone wrote into the database. */
@Injectable()
export class Notary implements OnModuleInit {
  readonly origin: string;
  /** AUDIT_SIGNING_KEY's, then AUDIT_PREVIOUS_KEY. */
  readonly publicKeys: readonly Buffer[];
  /** Null in a command that only reads or repairs the database. */
  private readonly givenKey: SigningKey | null;
  private ownersUnderKey: Owners | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
  ) {
    this.givenKey = settings.auditSigningKey && new SigningKey(settings.auditSigningKey);
    this.origin = settings.proofs.origin ?? DEFAULT_ORIGIN;
    this.publicKeys = [this.givenKey?.publicKey, settings.auditPreviousKey].filter((key) => Buffer.isBuffer(key));
  }

  get key(): SigningKey {
    if (!this.givenKey) throw new SettingError('AUDIT_SIGNING_KEY is required, to sign history');
    return this.givenKey;
  }

  get owners(): Owners {
    return (this.ownersUnderKey ??= new Owners(this.key));
  }

  /** The first checkpoint is older than the first event, so events with no checkpoint mean that it was deleted. */
  async onModuleInit(): Promise<void> {
    if (this.givenKey) await this.database.run(saveFirstCheckpoint(this.attest(EMPTY_TREE)));
  }

  attest(head: TreeHead): Checkpoint {
    return makeCheckpoint(head, this.key, this.origin);
  }

  /** Whether AUDIT_SIGNING_KEY itself, and not the previous key, signed it. */
  hasSigned(checkpoint: Checkpoint): boolean {
    return signerOf(checkpoint, [this.key.publicKey]) !== undefined;
  }

  /** Why the service must not build on this checkpoint, as the end of a sentence; null if it may. */
  whyForeign({ checkpoint, mac }: StoredCheckpoint): string | null {
    if (isSigned(checkpoint) || !agreesWithNote(checkpoint)) return whyUntrusted(checkpoint, this.publicKeys);
    if (mac !== null && this.macsOf(checkpoint.note).includes(mac)) return null;
    if (checkpoint.size === 0) return this.settings.auditPreviousKey === 'none' ? null : 'was removed';
    return 'has no signature, and no valid MAC under ENCRYPTION_KEY: this service did not write it';
  }

  /** Storage formats 1 and 2 may hold an unsigned checkpoint. Its MAC tells it from one whose signature was removed. */
  private macsOf(note: string): string[] {
    return this.settings.encryptionKeys.map((key) =>
      createHmac('sha256', Buffer.from(hkdfSync('sha256', key, '', 'checkpoint', 32)))
        .update(note)
        .digest('base64'),
    );
  }
}
