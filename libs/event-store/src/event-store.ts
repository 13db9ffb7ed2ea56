import { Injectable } from '@nestjs/common';
import { EventBus, type IEvent } from '@nestjs/cqrs';
import { Clock, Database, isContention, postgresError, UnavailableError, type Transaction } from '#platform';
import { appendEvents } from './append-events.js';
import { isWrongAssumption } from './assumptions.js';
import type { NewEvent } from './event.js';
import { lockOrderCheck, type LockStep } from './lock-order.js';

/**
 * A command has committed or failed this long after it began. Its events and ids have the time of that beginning, so a
 * later position can have a time that is this much earlier.
 */
export const LONGEST_COMMAND_MS = 60_000;

const MOST_TRIES = 5;
const UNIQUE_VIOLATION = '23505';

/** A transaction that ends by appending events. Projections are the statements that it runs before. */
export interface Append extends Transaction {
  /** The command's time, by the database's clock. */
  readonly now: Date;
  append(events: readonly NewEvent[]): void;
  /** Published on the EventBus after the commit: for wake-ups and metrics, never for what must last. */
  announce(notice: IEvent): void;
  /** Call it before a statement that locks rows which others may want. It throws if that breaks `LOCK_ORDER`. */
  locking(step: LockStep): void;
}

/** Called after each commit, on the plain path too: it must be quick, and must not throw. */
export interface AppendListener {
  /** The first of the events has the position after `before`. */
  committed(events: readonly NewEvent[], before: number): void;
  /** The database became unavailable during the commit, so the events may be stored or not. */
  unanswered?(events: readonly NewEvent[]): void;
}

/** The database is up, but this command lost every time. */
export class ContentionError extends UnavailableError {}

function isConflict(error: unknown): boolean {
  return isContention(error) || postgresError(error)?.constraint === 'events_stream_version';
}

@Injectable()
export class EventStore {
  private readonly listeners: AppendListener[] = [];

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly eventBus: EventBus,
  ) {}

  listen(listener: AppendListener): void {
    this.listeners.push(listener);
  }

  /** One command, one transaction. After a version conflict or a deadlock, `command` runs again from the start. */
  async write<T>(command: (tx: Append) => Promise<T> | T): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.writeOnce(command);
      } catch (cause) {
        if (!isConflict(cause)) throw cause;
        if (tries === MOST_TRIES) throw new ContentionError('others keep changing the same records', { cause });
      }
    }
  }

  /**
   * For a command that works from memory instead of reading and locking first. If it was wrong (an `assume` failed, or
   * a key or version was taken), nothing is written and the result is null: the caller then uses `write`.
   */
  async writeOptimistically<T>(command: (tx: Append) => Promise<T> | T): Promise<T | null> {
    try {
      return await this.writeOnce(command);
    } catch (error) {
      if (isWrongAssumption(error) || isContention(error) || postgresError(error)?.code === UNIQUE_VIOLATION)
        return null;
      throw error;
    }
  }

  private async writeOnce<T>(command: (tx: Append) => Promise<T> | T): Promise<T> {
    const events: NewEvent[] = [];
    const notices: IEvent[] = [];
    let appending: Promise<{ before: number }[]> | undefined;
    const committing = this.database.transaction(async (tx) => {
      const outcome = await command({
        manager: tx.manager,
        query: tx.query.bind(tx),
        send: tx.send.bind(tx),
        now: this.clock.now(),
        append: (more) => more.forEach((event) => events.push(event)),
        announce: (notice) => notices.push(notice),
        locking: lockOrderCheck(),
      });
      if (events.length > 0) appending = tx.query(appendEvents(events));
      return outcome;
    });
    const result = await committing.catch((error: unknown) => {
      if (appending && error instanceof UnavailableError) this.listeners.forEach((each) => each.unanswered?.(events));
      throw error;
    });
    const [appended] = (await appending) ?? [];
    if (appended) for (const listener of this.listeners) listener.committed(events, appended.before);
    this.eventBus.publishAll(notices);
    return result;
  }
}
