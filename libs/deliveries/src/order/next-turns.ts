import { assume, type Append } from '#event-store';
import { arrayOf } from '#platform';
import { nextDue, type Delivery } from '../domain/delivery.js';
import { claimDue, leasedDelivery, type ClaimedRow } from '../queue/claim-due.js';
import type { LaneKey } from '../queue/find-lanes.js';
import { newClaim } from '../queue/leases.js';
import type { ReservedSlot, ReserveSlot } from '../queue/reserved-slot.js';
import { laneOf } from '../store/delivery-rows.js';
import { advanceLines, type AdvancedLine } from './advance-lines.js';

const REQUIRE_PLACES = `
  SELECT ${assume('count(place) = cardinality($1::uuid[])', 'these deliveries are still in their lines')}
  FROM open_deliveries WHERE id = ANY($1::uuid[])`;

export function lineOf(delivery: Delivery): LaneKey {
  return { accountId: delivery.accountId, lane: laneOf(delivery) };
}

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
    private readonly fronts: readonly Delivery[],
    private readonly reserve: ReserveSlot,
    private readonly leaseMs: number,
  ) {}

  /**
   * Before the attempts are saved. The transaction fails if a front has lost its place: order was then switched off
   * during its attempt, so other requests may be in flight even if it is on again.
   */
  requirePlaces(tx: Append): void {
    const ids = this.fronts.map(({ id }) => id);
    tx.send({ name: 'require-places', text: REQUIRE_PLACES, values: [arrayOf('uuid', ids)] });
  }

  /** After the statements that save the attempts. It waits for no answer. */
  save(tx: Append, decisions: readonly { after: Delivery }[]): void {
    const lanes = this.fronts.map(lineOf);
    this.lines = advanceLines(tx, lanes, { turnJustEnded: true });
    // A claim reads a delivery's events, and this transaction appends its own only at the end. So a front that is to be
    // attempted again is left to a later claim, which sees the attempt that has just ended.
    const unfinished = new Set(decisions.flatMap(({ after }) => (nextDue(after) ? laneOf(after) : [])));
    for (const key of lanes.filter(({ lane }) => !unfinished.has(lane))) {
      // A line has two fronts here if a failover undid the lease of one. A slot that is lost would keep a stop waiting.
      if (this.slots.has(key.lane)) continue;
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
