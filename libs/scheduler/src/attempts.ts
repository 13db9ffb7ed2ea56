import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { dedupKeyOf, LEASE_MARGIN_MS, type Claim, type Lease, type LeasedDelivery } from '#deliveries';
import { Clock, errorMessage, Settings, VERSION } from '#platform';
import { AddressPolicy, Sender, type Attempt } from '#sender';
import { Tracing } from '#tracing';
import { endAttemptSpan } from './attempt-span.js';
import { UnusedLeases } from './unused-leases.js';
import type { Lane } from './lane.js';
import { OwnFaults } from './own-faults.js';
import { Results } from './results.js';
import type { SlotUse } from './slots/evidence.js';
import { SocketBudget } from './socket-budget.js';

const STALL_MS = 2000;
/** A request that starts by then reaches its deadline with half of the lease's margin left for saving its result. */
const LATEST_START_MS = LEASE_MARGIN_MS / 2;
/** Our own faults often come at once. Keeping the slot this long stops a backlog from being claimed and held at full speed. */
const OWN_FAULT_PAUSE_MS = 500;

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

  constructor(
    private readonly results: Results,
    private readonly unusedLeases: UnusedLeases,
    private readonly ownFaults: OwnFaults,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly tracing: Tracing,
    sockets: SocketBudget,
  ) {
    this.sender = new Sender({
      policy: new AddressPolicy(settings),
      timeoutMs: settings.requestTimeoutMs,
      userAgent: `pdfRelay-Webhooks/${VERSION}`,
      proxy: settings.egressProxy,
      maxIdleConnections: sockets.idle,
      threads: settings.sendingThreads,
      onThreadFailure: (error) => ownFaults.reportThread(error),
    });
  }

  /** Never rejects. A request is `deferred` when it would have broken its endpoint's rate limit, and is due again. */
  async make(claimed: Claimed): Promise<SlotUse | 'deferred'> {
    const { row, claim, sendAt } = claimed;
    const { deliveryId, delivery } = row;
    if (sendAt !== undefined) await sleep(Math.max(0, sendAt - this.clock.now().getTime()));
    let attempt: Attempt;
    try {
      attempt = this.prepare(claimed);
    } catch (error) {
      await this.hold(claimed, errorMessage(error), false);
      return 'unsent';
    }
    const span = this.tracing.begin('send webhook', 'client', delivery?.traceparent);
    if (this.settings.tracing.propagate) attempt.traceparent = span?.traceparent;
    const result = await this.sender.send(attempt);
    if (result.deferred) {
      await this.hold(claimed, null, false);
      return 'deferred';
    }
    const { origin, sha256: urlSha256 } = attempt.target.url;
    if (span && delivery) endAttemptSpan(span, delivery, origin, result);
    if (result.ownFault) {
      const cause = result.errorMessage ?? result.ownFault.part;
      this.ownFaults.report(result.ownFault, cause);
      if (!result.ownFault.interrupted) {
        await Promise.all([this.hold(claimed, cause, true), sleep(OWN_FAULT_PAUSE_MS)]);
        return 'unsent';
      }
    }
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
    const timedOut = result.error === 'timeout' || result.tokenTimedOut === true;
    // A deadline noticed this late means that this process stood still.
    const stalled = timedOut && result.durationMs > this.settings.requestTimeoutMs + STALL_MS;
    // The receiver is not to blame for either of these, and may have the request.
    const interrupted = stalled || result.ownFault !== undefined;
    this.results.add(interrupted ? { lease, result: null, interrupted } : { lease, result });
    if (result.statusCode !== null) return 'answered';
    return timedOut && !interrupted ? 'timed_out' : 'other';
  }

  close(): Promise<void> {
    return this.sender.close();
  }

  private hold({ row, lane, claim }: Claimed, cause: string | null, isShared: boolean): Promise<void> {
    return this.unusedLeases.giveBack({
      deliveryId: row.deliveryId,
      claim,
      accountId: lane.accountId,
      cause,
      isShared,
    });
  }

  private prepare({ row, lane, claimedAt }: Claimed): Attempt {
    const at = this.clock.now();
    // Started this late, the request could still be in flight when another process takes the delivery over.
    if (at.getTime() - claimedAt.getTime() > LATEST_START_MS) throw new Error('the sending process stalled');
    if (row.body === null) throw new Error('its payload is missing from the database');
    const { delivery } = row;
    if (delivery === null) throw new Error('its events cannot be read');
    const { lastStatusCode, lastWasFree } = delivery;
    const { rateLimit, lane: laneId } = lane.route;
    return {
      target: lane.targetFor(row.webhookUrl),
      signer: lane.signerAt(claimedAt),
      accountId: lane.accountId,
      deliveryId: row.deliveryId,
      messageId: delivery.messageId,
      dedupKey: dedupKeyOf(row.messageKey, delivery),
      firstDedupKey: delivery.repeat ? dedupKeyOf(row.messageKey, { ...delivery, repeat: null }) : undefined,
      event: delivery.event,
      number: delivery.attemptCount + 1,
      newConnection: lastWasFree,
      overTls12: lastWasFree && lastStatusCode === 403,
      // A test is how a customer checks the provider's settings, which a token from before would hide.
      newToken: delivery.source === 'test',
      tokenRefusedAt: lastStatusCode === 401 || lastStatusCode === 403 ? delivery.updatedAt : undefined,
      rateLimit: rateLimit === null ? undefined : { key: laneId, perSecond: rateLimit },
      body: row.body,
      at,
    };
  }
}
