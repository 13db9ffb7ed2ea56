import { setFlagsFromString } from 'node:v8';

/**
 * For commands that work through batches of rows, each alive for a few milliseconds. Call it before they load.
 * Only a few batches are ever alive, but V8 would let the heap grow by 300 % before it collects.
 */
export function tuneHeap({ growthPercent }: { growthPercent: number }): void {
  setFlagsFromString(`--heap-growing-percent=${growthPercent}`);
  // V8 would also take a batch's rows for long-lived, and put them where they are dearest to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
