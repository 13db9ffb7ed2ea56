import type { LeasedDelivery } from './claim-due.js';
import type { LaneKey, LaneRoute } from './find-lanes.js';
import type { Claim } from './leases.js';

/** A slot that the dispatcher keeps for a delivery that is about to be leased. Exactly one of its methods is called. */
export interface ReservedSlot {
  /** The settings that the attempt would use. */
  readonly route: LaneRoute;
  start(leased: LeasedDelivery, claim: Claim, claimedAt: Date): void;
  /** Nothing was leased. If that may be because `route` is out of date, it is read anew. */
  release(why: { routeMayBeStale: boolean }): void;
}

/** An ordered lane has slots only for the next in line, and any other lane only for a new delivery. */
export type SlotPurpose = 'new delivery' | 'next in line';

/** Gives a slot only if the lane could have one now by the usual dealing, and nothing older waits in it. */
export type ReserveSlot = (lane: LaneKey, purpose: SlotPurpose) => ReservedSlot | null;
