import { expect, it } from 'vitest';
import { LOCK_ORDER, lockOrderCheck } from './lock-order.js';

it('lets a transaction skip and repeat steps, and refuses every step back', () => {
  for (const [i, first] of LOCK_ORDER.entries()) {
    for (const [j, second] of LOCK_ORDER.entries()) {
      const locking = lockOrderCheck();
      locking(first);
      if (j >= i) expect(() => locking(second)).not.toThrow();
      else expect(() => locking(second)).toThrow(`${second} must be locked before ${first}`);
    }
  }
});
