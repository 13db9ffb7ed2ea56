import type { Append } from '#event-store';
import { claimDue, leasedDelivery, type ClaimedRow } from '../queue/claim-due.js';
import type { LaneKey } from '../queue/find-lanes.js';
import type { ReservedSlot, ReserveSlot } from '../queue/handover.js';
import { newClaim } from '../queue/leases.js';
import { advanceLines, type AdvancedLine } from './advance-lines.js';

/**
 * Moves lines on in the transaction that records their fronts' attempts, and leases each new front there too if the
 * dispatcher has a slot for it. A busy line then costs one round trip and one commit a delivery.
 */
export class NextTurns {
  private readonly claim = newClaim();
  private readonly slots = new Map<string, ReservedSlot>();
  private lines: Promise<AdvancedLine[]> = Promise.resolve([]);
  private claimed: Promise<ClaimedRow[]> = Promise.resolve([]);
  private claimedAt = new Date(0);

  constructor(
    private readonly lanes: readonly LaneKey[],
    private readonly reserve: ReserveSlot,
    private readonly leaseMs: number,
  ) {}

  /** After the statements that save the attempts. It waits for no answer. */
  save(tx: Append): void {
    this.lines = advanceLines(tx, this.lanes, { turnJustEnded: true });
    for (const key of this.lanes) {
      const slot = this.reserve(key, 'next in line');
      if (slot) this.slots.set(key.lane, slot);
    }
    if (this.slots.size === 0) return;
    this.claimedAt = tx.now;
    const wanted = [...this.slots.values()].map(({ route }) => ({ route, count: 1 }));
    this.claimed = tx.query(claimDue(wanted, this.claim.token, this.leaseMs));
  }

  /** After the commit: starts what was leased, and gives the lanes that have work left for the dispatcher. */
  async start(): Promise<LaneKey[]> {
    const [lines, rows] = await Promise.all([this.lines, this.claimed]);
    this.claim.unended = rows.length;
    for (const row of rows) {
      this.slots.get(row.lane)?.start(leasedDelivery(row), this.claim, this.claimedAt);
      this.slots.delete(row.lane);
    }
    const moving = new Set(rows.flatMap(({ lane, hasTurn }) => (hasTurn ? lane : [])));
    return lines.filter(({ lane, more, claimable }) => (more || claimable) && !moving.has(lane));
  }

  releaseRest(): void {
    for (const slot of this.slots.values()) slot.release({ routeMayBeStale: false });
  }
}
