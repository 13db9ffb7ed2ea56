import { Injectable } from '@nestjs/common';
import { assume, type Append } from '#event-store';
import { arrayOf, bulk, Settings } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import { NextTurns } from '../order/next-turns.js';
import type { NewBody } from '../store/bodies.js';
import type { OpenRow } from '../store/delivery-rows.js';
import { insertClaim, LEASE_MARGIN_MS, newClaim } from './leases.js';
import type { ReservedSlot, ReserveSlot } from './reserved-slot.js';
import { ROUTE_COLUMNS, ROUTE_IS_CURRENT, routeRow } from './route-versions.js';

const saveClaim = bulk(
  'claim-new',
  ROUTE_COLUMNS,
  ({ rows }) => `
    WITH claimed AS (${insertClaim('$5', '$6', '$7::uuid[]')})
    SELECT ${assume(`bool_and((${ROUTE_IS_CURRENT}) IS TRUE)`, 'these secrets and URLs are in force')} FROM ${rows}`,
);

/**
 * Passes one transaction's new deliveries straight to this process's dispatcher. Their rows are inserted already
 * leased, so the record still comes before the request, and they are sent from memory with no claim of their own.
 */
export class Handover {
  private readonly claim = newClaim();
  private readonly reserved: { delivery: Delivery; slot: ReservedSlot }[] = [];
  private readonly bodies = new Map<string, NewBody>();
  private claimedAt = new Date(0);

  constructor(
    private readonly reserve: ReserveSlot,
    private readonly leaseMs: number,
  ) {}

  keepBodies(bodies: readonly NewBody[]): void {
    for (const body of bodies) this.bodies.set(body.message_id, body);
  }

  /** Marks the row as leased, if the dispatcher has a slot for it. */
  offer(row: OpenRow, delivery: Delivery): void {
    const slot = this.reserve({ accountId: row.account_id, lane: row.lane }, 'new delivery');
    if (!slot) return;
    this.reserved.push({ delivery, slot });
    row.lease_token = this.claim.token;
    row.state = 'leased';
  }

  /** The transaction fails if a secret or URL has changed since the dispatcher read it. */
  save(tx: Append): void {
    if (this.reserved.length === 0) return;
    this.claimedAt = tx.now;
    this.claim.unended = this.reserved.length;
    const routes = new Set(this.reserved.map(({ slot }) => slot.route));
    const ids = this.reserved.map(({ delivery }) => delivery.id);
    tx.send(saveClaim([...routes].map(routeRow), this.claim.token, this.leaseMs, arrayOf('uuid', ids)));
  }

  /** After the commit. */
  start(): void {
    for (const { delivery, slot } of this.reserved.splice(0)) {
      const kept = this.bodies.get(delivery.messageId);
      const body = kept ? Buffer.from(kept.body) : null;
      const webhookUrl = kept?.webhook_url ?? null;
      const messageKey = kept?.message_key ?? '';
      const leased = {
        deliveryId: delivery.id,
        lane: slot.route.lane,
        delivery,
        body,
        messageKey,
        webhookUrl,
        hasTurn: false,
      };
      slot.start(leased, this.claim, this.claimedAt);
    }
  }

  /** Gives back the slots that were not started. If the commit went through unanswered, their leases run out. */
  releaseRest(): void {
    for (const { slot } of this.reserved.splice(0)) slot.release({ routeMayBeStale: true });
  }
}

/** Where commands find the dispatcher, if this process has one. */
@Injectable()
export class Handovers {
  private reserve: ReserveSlot | null = null;
  private readonly leaseMs: number;

  constructor(settings: Settings) {
    this.leaseMs = settings.requestTimeoutMs + LEASE_MARGIN_MS;
  }

  acceptThrough(reserve: ReserveSlot): void {
    this.reserve = reserve;
  }

  begin(): Handover | undefined {
    return this.reserve ? new Handover(this.reserve, this.leaseMs) : undefined;
  }

  nextTurns(fronts: readonly Delivery[]): NextTurns | undefined {
    return this.reserve && fronts.length > 0 ? new NextTurns(fronts, this.reserve, this.leaseMs) : undefined;
  }
}
