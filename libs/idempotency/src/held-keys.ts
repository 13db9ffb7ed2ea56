import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Cipher, Database, errorMessage, Log, Tasks } from '#platform';
import { releaseKey, renewHolds, storeAnswer, takeKey, type Hold } from './key-rows.js';
import type { KeyedCall } from './keyed-call.js';
import { openCall, sealCall, type Answer } from './stored-call.js';

const RENEW_EVERY_MS = 2000;

export type KeyState =
  | { state: 'taken'; hold: Hold }
  | { state: 'answered'; answer: Answer }
  | { state: 'running' }
  | { state: 'other-request' }
  | { state: 'erased' };

/** The keys whose first call runs in this process. Each is renewed until its answer is stored, however long that takes. */
@Injectable()
export class HeldKeys {
  private readonly held = new Set<Hold>();
  /** Calls that ended while the database was away, each with its answer, or null if its key is to be released. */
  private readonly unsaved = new Map<Hold, Answer | null>();

  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    tasks.add({
      name: 'idempotency holds',
      every: RENEW_EVERY_MS,
      when: () => this.held.size > 0,
      step: () => this.renewAndSave(),
    });
  }

  async take(call: KeyedCall): Promise<KeyState> {
    const hold = { ...call, token: randomUUID() };
    const sealed = sealCall({ requestDigest: call.requestDigest, answer: null }, this.cipher);
    const row = await takeKey(this.database, hold, sealed);
    if (row.hold === hold.token) {
      this.held.add(hold);
      return { state: 'taken', hold };
    }
    if (row.call === null) return { state: 'erased' };
    const { requestDigest, answer } = openCall(row.call, this.cipher);
    if (requestDigest !== call.requestDigest) return { state: 'other-request' };
    return answer ? { state: 'answered', answer } : { state: 'running' };
  }

  /**
   * Stores the answer, or with null frees the key for another try. Never throws: the call has been carried out, so
   * its caller gets the answer even if storing it has to be tried again later.
   */
  async end(hold: Hold, answer: Answer | null): Promise<void> {
    try {
      await this.save(hold, answer);
    } catch (error) {
      this.unsaved.set(hold, answer);
      this.log.warn({ cause: errorMessage(error) }, 'the outcome of a call with an Idempotency-Key is not stored yet');
    }
  }

  private async renewAndSave(): Promise<void> {
    await renewHolds(this.database, [...this.held]);
    for (const [hold, answer] of this.unsaved) await this.save(hold, answer);
  }

  private async save(hold: Hold, answer: Answer | null): Promise<void> {
    if (answer === null) await releaseKey(this.database, hold);
    else {
      const sealed = sealCall({ requestDigest: hold.requestDigest, answer }, this.cipher);
      if (!(await storeAnswer(this.database, hold, sealed))) {
        const message = 'the hold on an Idempotency-Key lapsed before its answer was stored, so a repeat may run again';
        this.log.warn({ account_id: hold.accountId }, message);
      }
    }
    this.held.delete(hold);
    this.unsaved.delete(hold);
  }
}
