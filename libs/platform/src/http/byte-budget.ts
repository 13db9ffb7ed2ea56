import { UnavailableError } from '../errors.js';

interface Waiter {
  bytes: number;
  admit: () => void;
}

/** Lets requests in, first come first served, while the bodies in memory stay within a number of bytes. */
export class ByteBudget {
  private readonly waiters = new Set<Waiter>();

  constructor(
    private free: number,
    private readonly patienceMs: number,
  ) {}

  async spend<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    if (this.waiters.size === 0 && bytes <= this.free) this.free -= bytes;
    else await this.waitFor(bytes);
    try {
      return await work();
    } finally {
      this.free += bytes;
      this.admitWaiters();
    }
  }

  private waitFor(bytes: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiters.delete(waiter);
        this.admitWaiters();
        reject(new UnavailableError('Too many large requests are in progress. Send this one again shortly.'));
      }, this.patienceMs);
      const waiter: Waiter = {
        bytes,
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
      if (waiter.bytes > this.free) return;
      this.free -= waiter.bytes;
      this.waiters.delete(waiter);
      waiter.admit();
    }
  }
}
