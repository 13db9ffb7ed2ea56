import { Injectable } from '@nestjs/common';
import { EventStore, findMissing, findPosition, type AppendListener, type NewEvent } from '#event-store';
import { Cipher, Database, Log } from '#platform';
import { effectsOf, isNewValue, subjectOf, type Change } from './change.js';
import { sealEntry } from './log-entry.js';

/** Far more than a process makes while a standby is behind. The log has them all. */
const MOST_KEPT = 20_000;
/** A commit that was not answered has taken effect or failed by then: its session has been ended. */
const LONGEST_COMMIT_MS = 30_000;

/** Writes each change that a restore must know of to the log, and remembers this process's own. */
@Injectable()
export class ChangeLog implements AppendListener {
  private readonly own = new Set<Change>();
  /** With the time of their commit. */
  private readonly inDoubt = new Map<NewEvent, number>();

  constructor(
    store: EventStore,
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly log: Log,
  ) {
    store.listen(this);
  }

  committed(events: readonly NewEvent[], before: number): void {
    this.note(events, before);
  }

  unanswered(events: readonly NewEvent[]): void {
    for (const event of events) if (effectsOf(event).length > 0) this.inDoubt.set(event, performance.now());
  }

  /** A change whose commit was not answered is logged once history shows it: a repeated call would find it done. */
  async settleDoubts(): Promise<void> {
    for (const [event, since] of this.inDoubt) {
      const isOver = performance.now() - since > LONGEST_COMMIT_MS;
      const position = await this.database.transaction((tx) => findPosition(tx, event));
      if (position !== null) this.note([event], position - 1);
      if (position !== null || isOver) this.inDoubt.delete(event);
    }
  }

  async findLost(): Promise<Change[]> {
    return (await this.database.transaction((tx) => findMissing(tx, [...this.own]))).lost;
  }

  forget(changes: readonly Change[]): void {
    for (const change of changes) this.own.delete(change);
  }

  private note(events: readonly NewEvent[], before: number): void {
    const changes = new Map<string, Change>();
    events.forEach((event, i) => {
      for (const effect of effectsOf(event)) {
        const { stream, version, occurredAt, accountId } = event;
        const change = { ...effect, accountId, position: before + i + 1, stream, version, occurredAt };
        changes.set(`${effect.action} ${subjectOf(change)}`, change);
      }
    });
    for (const change of changes.values()) {
      const { action, before, value, accountId: account_id, stream, position } = change;
      // The entry comes first, so that a line which was cut short is found out.
      const fields = { restore: sealEntry(change, this.cipher), action, before, value, account_id, stream, position };
      this.log.essential(fields, 'keep this line for a restore');
      if (isNewValue(action)) continue;
      const [oldest] = this.own.add(change);
      if (oldest && this.own.size > MOST_KEPT) this.own.delete(oldest);
    }
  }
}
