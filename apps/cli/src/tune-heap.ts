import { setFlagsFromString } from 'node:v8';

/** For commands that work through batches of rows, each alive for a few milliseconds. Call it before they load. */
export function tuneHeap(): void {
  // Only a few batches are ever alive, but V8 would let the heap grow to four times that before it collects.
  setFlagsFromString('--heap-growing-percent=80');
  // It would also take a batch's rows for long-lived, and put them where they are dearest to collect.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
