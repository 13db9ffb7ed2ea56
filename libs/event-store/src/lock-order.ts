/**
 * Transactions take row locks in this order, and within one step in the order of the rows' keys, so that two of them
 * do not wait for each other. The position counter comes after all of these, in the statement that appends.
 *
 * Batches come before dedup keys because an item can cause a `batch.completed`, which needs a key of its own.
 */
export const LOCK_ORDER = ['accounts', 'batches', 'dedup keys', 'bodies', 'deliveries'] as const;
export type LockStep = (typeof LOCK_ORDER)[number];

/** Makes one transaction's `locking`: a wrong order then fails every time, and not only in a rare deadlock. */
export function lockOrderCheck(): (step: LockStep) => void {
  let reached: LockStep = LOCK_ORDER[0];
  return (step) => {
    if (LOCK_ORDER.indexOf(step) < LOCK_ORDER.indexOf(reached)) {
      throw new Error(`${step} must be locked before ${reached}: see LOCK_ORDER`);
    }
    reached = step;
  };
}
