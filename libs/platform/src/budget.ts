import { UnavailableError } from './errors.js';

interface Waiter {
  amount: number;
  admit: () => void;
}

/** Lets requests in, first come first served, while what they hold (memory, connections) stays within a limit. */
export class Budget {
  private readonly waiters = new Set<Waiter>();

  constructor(
    private free: number,
    private readonly patienceMs: number,
  ) {}

  async spend<T>(amount: number, work: () => Promise<T>): Promise<T> {
    if (this.waiters.size === 0 && amount <= this.free) this.free -= amount;
    else await this.waitFor(amount);
    try {
      return await work();
    } finally {
      this.free += amount;
      this.admitWaiters();
    }
  }

  private waitFor(amount: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiters.delete(waiter);
        this.admitWaiters();
        reject(new UnavailableError('Too many requests are in progress. Send this one again shortly.'));
      }, this.patienceMs);
      const waiter: Waiter = {
        amount,
        admit: () => {
          clearTimeout(timer);
          resolve();
        },
      };
      this.waiters.add(waiter);
    });
  }

  private admitWaiters(): void {
    for (const waiter of this.waiters) {
      if (waiter.amount > this.free) return;
      this.free -= waiter.amount;
      this.waiters.delete(waiter);
      waiter.admit();
    }
  }
}
