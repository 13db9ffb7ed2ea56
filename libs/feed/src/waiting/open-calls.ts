import { HttpException } from '@nestjs/common';
import { MOST_WAITING_CALLS, type CallerKey } from '#access';
import { Budget } from '#platform';

const TURN_PATIENCE_MS = 60_000;

/** Runs a read once those that the same party asked for earlier are done. */
export type InTurn = <T>(read: () => Promise<T>) => Promise<T>;

/**
 * Does for the feed what the API's turns do for other routes. Here a turn covers only the reading of a page, so a call
 * that waits for a message holds up no other.
 */
export class OpenCalls {
  private readonly parties = new Map<string, { calls: number; turn: Budget }>();

  async during<T>(caller: CallerKey, accountId: string, call: (inTurn: InTurn) => Promise<T>): Promise<T> {
    // All keys of an account are one party. Staff who look into it do not wait behind the customer.
    const isCustomer = caller.role === 'account';
    const name = isCustomer ? accountId : `${caller.id} ${accountId}`;
    const party = this.parties.get(name) ?? { calls: 0, turn: new Budget(1, TURN_PATIENCE_MS) };
    if (isCustomer && party.calls >= MOST_WAITING_CALLS) {
      throw new HttpException(
        `This account already has ${MOST_WAITING_CALLS} calls of its feed open. One at a time is enough to follow it.`,
        429,
      );
    }
    this.parties.set(name, party);
    party.calls += 1;
    try {
      return await call((read) => party.turn.spend(1, read));
    } finally {
      party.calls -= 1;
      if (party.calls === 0) this.parties.delete(name);
    }
  }
}
