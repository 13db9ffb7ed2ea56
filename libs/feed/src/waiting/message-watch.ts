import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { lastOfAccounts, lastPosition } from '#event-store';
import { BEGINS_MESSAGE } from '#messages';
import { Database, Tasks, UnavailableError, type Session } from '#platform';

const LOOK_EVERY_MS = 150;
/** Each holds a socket. */
const MOST_WAITING = 10_000;

interface Waiter {
  readonly accountId: string;
  /** The account is known to have no new message up to this position. */
  after: number;
  end(hasMessage: boolean): void;
}

/**
 * Wakes the calls that wait for a message, whichever process records it. One poll serves them all, and there is none
 * while nobody waits.
 */
@Injectable()
export class MessageWatch implements OnModuleInit {
  private readonly waiters = new Set<Waiter>();
  private closing = false;

  constructor(
    private readonly http: HttpAdapterHost,
    database: Database,
    tasks: Tasks,
  ) {
    tasks.add({
      name: 'watching feeds',
      every: LOOK_EVERY_MS,
      when: () => this.waiters.size > 0,
      step: () => database.read((session) => this.look(session)),
    });
  }

  /** The server lets its requests end before it shuts the modules down, so `onModuleDestroy` would be too late. */
  onModuleInit(): void {
    this.http.httpAdapter.getInstance<FastifyInstance>().addHook('preClose', (done) => {
      this.closing = true;
      for (const waiter of this.waiters) waiter.end(false);
      done();
    });
  }

  /** True once the account has a message after that position. False when `signal` is aborted or the server stops. */
  async waitForMessage(accountId: string, after: number, signal: AbortSignal): Promise<boolean> {
    if (this.closing || signal.aborted) return false;
    if (this.waiters.size >= MOST_WAITING) {
      throw new UnavailableError('Too many calls are waiting for messages. Send this one again shortly.');
    }
    return new Promise((resolve) => {
      const end = (hasMessage: boolean): void => {
        this.waiters.delete(waiter);
        resolve(hasMessage);
      };
      const waiter: Waiter = { accountId, after, end };
      this.waiters.add(waiter);
      signal.addEventListener('abort', () => end(false), { once: true });
    });
  }

  private async look(session: Session): Promise<void> {
    const waiters = [...this.waiters];
    const upTo = await lastPosition(session);
    const afterByAccount = new Map<string, number>();
    for (const waiter of waiters) {
      const { accountId, after } = waiter;
      // History has become shorter: the database was restored, and a new read will judge the cursor.
      if (after > upTo) waiter.end(true);
      else if (after < (afterByAccount.get(accountId) ?? upTo)) afterByAccount.set(accountId, after);
    }
    if (afterByAccount.size === 0) return;
    const lastMessages = await lastOfAccounts(session, BEGINS_MESSAGE, afterByAccount, upTo);
    for (const waiter of waiters) {
      if ((lastMessages.get(waiter.accountId) ?? 0) > waiter.after) waiter.end(true);
      else waiter.after = upTo;
    }
  }
}
