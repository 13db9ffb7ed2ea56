import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import {
  HoldDeliveries,
  LEASE_MARGIN_MS,
  type Claim,
  type Lease,
  type LeasedDelivery,
  type LeaseKey,
} from '#deliveries';
import { Batcher, Clock, errorMessage, Log, Settings, VERSION } from '#platform';
import { AddressPolicy, Sender, type Attempt } from '#sender';
import { Tracing } from '#tracing';
import { endAttemptSpan } from './attempt-span.js';
import type { Lane } from './lane.js';
import { Results } from './results.js';
import type { SlotUse } from './slots/evidence.js';

const STALL_MS = 2000;
/** A request that starts by then reaches its deadline with half of the lease's margin left for saving its result. */
const LATEST_START_MS = LEASE_MARGIN_MS / 2;

export interface Claimed {
  row: LeasedDelivery;
  lane: Lane;
  claim: Claim;
  /** No later than the start of the lease. */
  claimedAt: Date;
  sendAt: number | undefined;
}

/** Takes one claimed delivery through its request, and hands the result on to be saved. */
@Injectable()
export class Attempts {
  private readonly sender: Sender;
  private readonly holds = new Batcher({ size: 1000, concurrency: 1 }, (all: Held[]) => this.holdAll(all));

  constructor(
    private readonly results: Results,
    private readonly commandBus: CommandBus,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly settings: Settings,
    private readonly tracing: Tracing,
  ) {
    this.sender = new Sender({
      policy: new AddressPolicy(settings),
      timeoutMs: settings.requestTimeoutMs,
      userAgent: `pdfRelay-Webhooks/${VERSION}`,
    });
  }

  /** Never rejects. */
  async make(claimed: Claimed): Promise<SlotUse> {
    const { row, lane, claim, sendAt } = claimed;
    const { deliveryId, delivery } = row;
    if (sendAt !== undefined) await sleep(Math.max(0, sendAt - this.clock.now().getTime()));
    let attempt: Attempt;
    try {
      attempt = this.prepare(claimed);
    } catch (error) {
      const reason = `It cannot be sent for now: ${errorMessage(error)}.`;
      // If the hold is not saved either, the lease runs out and the delivery is due again all the same.
      await this.holds.add([{ deliveryId, claim, reason, accountId: lane.accountId }]).catch(() => undefined);
      return 'unsent';
    }
    const span = this.tracing.begin('send webhook', 'client', delivery?.traceparent);
    if (this.settings.tracing.propagate) attempt.traceparent = span?.traceparent;
    const result = await this.sender.send(attempt);
    const { origin, sha256: urlSha256 } = attempt.target.url;
    if (span && delivery) endAttemptSpan(span, delivery, origin, result);
    const trigger = delivery?.retry ? 'manual' : 'automatic';
    const lease: Lease = {
      deliveryId,
      claim,
      trigger,
      origin,
      urlSha256,
      startedAt: attempt.at,
      delivery,
      hasTurn: row.hasTurn,
    };
    // A deadline noticed this late means that this process stood still: the receiver is not to blame, and may have it.
    const stalled = result.error === 'timeout' && result.durationMs > this.settings.requestTimeoutMs + STALL_MS;
    this.results.add({ lease, result: stalled ? null : result });
    if (result.statusCode !== null) return 'answered';
    return result.error === 'timeout' && !stalled ? 'timed_out' : 'other';
  }

  close(): Promise<void> {
    return this.sender.close();
  }

  private prepare({ row, lane, claimedAt }: Claimed): Attempt {
    const at = this.clock.now();
    // Started this late, the request could still be in flight when another process takes the delivery over.
    if (at.getTime() - claimedAt.getTime() > LATEST_START_MS) throw new Error('the sending process stalled');
    if (row.body === null) throw new Error('its payload is missing from the database');
    const { delivery } = row;
    if (delivery === null) throw new Error('its events cannot be read');
    return {
      target: lane.targetFor(row.webhookUrl),
      signer: lane.signerAt(claimedAt),
      deliveryId: row.deliveryId,
      messageId: delivery.messageId,
      event: delivery.event,
      number: delivery.attemptCount + 1,
      newConnection: delivery.lastWasFree,
      body: row.body,
      at,
    };
  }

  private async holdAll(held: Held[]): Promise<never[]> {
    for (const reason of new Set(held.map((each) => each.reason))) {
      const leases = held.filter((each) => each.reason === reason);
      const [{ accountId, deliveryId } = {}] = leases;
      this.log.error(
        { account_id: accountId, delivery_id: deliveryId, count: leases.length, reason },
        'deliveries wait',
      );
      await this.commandBus.execute(new HoldDeliveries(leases, reason));
    }
    return [];
  }
}

interface Held extends LeaseKey {
  accountId: string;
  reason: string;
}
