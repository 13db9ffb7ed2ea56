import { Command, CommandHandler, EventBus, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { Settings, sha256Hex } from '#platform';
import type { AttemptResult } from '#sender';
import type { DeliveryCommand } from '../domain/decide.js';
import type { Delivery } from '../domain/delivery.js';
import type { AttemptStarted } from '../domain/events.js';
import { lineOf } from '../order/next-turns.js';
import type { LaneKey } from '../queue/find-lanes.js';
import { Handovers } from '../queue/handover.js';
import { deleteEndedClaims, endLeases, type Lease } from '../queue/leases.js';
import { insertResponses } from '../store/bodies.js';
import { lockDeliveries } from '../store/load-deliveries.js';
import { applyCommand, LanesReady, saveEndedAttempts, type Decision } from '../store/save-deliveries.js';
import { stockAnswerOf } from '../store/stock-answers.js';

export interface EndedAttempt {
  lease: Lease;
  /** Null when the lease ran out with no word from its holder: the attempt is abandoned. */
  result: AttemptResult | null;
  /** It has no result because a fault on our side cut it off. */
  interrupted?: true;
}

/** A result counts only while its lease holds, so recording it twice, or too late, changes nothing. */
export class RecordAttempts extends Command<void> {
  constructor(readonly attempts: readonly EndedAttempt[]) {
    super();
  }
}

export interface RecordedAttempt extends EndedAttempt, Decision {}

export class AttemptsRecorded {
  constructor(readonly attempts: readonly RecordedAttempt[]) {}
}

@CommandHandler(RecordAttempts)
export class RecordAttemptsHandler implements ICommandHandler<RecordAttempts> {
  constructor(
    private readonly store: EventStore,
    private readonly settings: Settings,
    private readonly handovers: Handovers,
    private readonly eventBus: EventBus,
  ) {}

  /**
   * A delivery seldom changes during its attempt, so the result is first applied to the state that its lease carries,
   * in one round trip. After a cancel, a manual retry or the end of the lease that fails, and the state is read.
   */
  async execute({ attempts }: RecordAttempts): Promise<void> {
    const saved = attempts.every(({ lease }) => lease.delivery !== null) && (await this.saveAsLeased(attempts));
    if (!saved) {
      await this.store.write(async (tx) => this.save(tx, attempts, await lockLeased(tx, attempts)));
      this.wake(frontsOf(attempts).map(lineOf));
    }
    for (const { lease } of attempts) lease.claim.unended--;
  }

  private async saveAsLeased(attempts: readonly EndedAttempt[]): Promise<boolean> {
    const next = this.handovers.nextTurns(frontsOf(attempts));
    try {
      const saved = await this.store.writeOptimistically((tx) => {
        next?.requirePlaces(tx);
        const recorded = this.save(tx, attempts, (lease) => lease.delivery);
        next?.save(tx, recorded);
        return true;
      });
      if (saved && next) this.wake(await next.start());
      return saved !== null;
    } finally {
      next?.releaseRest();
    }
  }

  private wake(lanes: readonly LaneKey[]): void {
    if (lanes.length > 0) this.eventBus.publish(new LanesReady(new Map(lanes.map((key) => [key.lane, key.accountId]))));
  }

  private save(
    tx: Append,
    attempts: readonly EndedAttempt[],
    stateOf: (lease: Lease) => Delivery | null,
  ): RecordedAttempt[] {
    const recorded: RecordedAttempt[] = [];
    const responses: { delivery_id: string; number: number; body: Buffer }[] = [];
    for (const ended of attempts) {
      const { lease, result } = ended;
      const before = stateOf(lease);
      if (!before) continue;
      const body = result?.responseBody;
      const digest = body ? sha256Hex(body) : undefined;
      const { after, events } = applyCommand(before, this.commandFor(before, ended, digest), tx.now, 'system');
      recorded.push({ lease, result, before, after, events });
      if (body && !stockAnswerOf(digest)) responses.push({ delivery_id: after.id, number: after.attemptCount, body });
    }
    const leases = recorded.map(({ lease }) => lease);
    endLeases(tx, leases);
    const claims = deleteEndedClaims(leases);
    if (claims) tx.send(claims);
    if (responses.length > 0) tx.send(insertResponses(responses));
    saveEndedAttempts(tx, recorded);
    tx.announce(new AttemptsRecorded(recorded));
    return recorded;
  }

  private commandFor(
    delivery: Delivery,
    { lease, result, interrupted }: EndedAttempt,
    responseSha256?: string,
  ): DeliveryCommand {
    const attempt: AttemptStarted = {
      number: delivery.attemptCount + 1,
      trigger: lease.trigger,
      origin: lease.origin,
      url_sha256: lease.urlSha256 ?? delivery.urlSha256,
      started_at: lease.startedAt.toISOString(),
    };
    if (!result) return { type: 'AbandonAttempt', attempt, interrupted };
    const outcome = responseSha256 ? { ...result, responseSha256 } : result;
    return { type: 'RecordAttempt', attempt, outcome, scheduleMs: this.settings.retryScheduleMs };
  }
}

/** The deliveries among these attempts for which a line waits. */
function frontsOf(attempts: readonly EndedAttempt[]): Delivery[] {
  return attempts.flatMap(({ lease: { hasTurn, delivery } }) => (hasTurn && delivery) || []);
}

/** Gives a function from a lease to its delivery's present state: once, and only if the lease still holds. */
async function lockLeased(tx: Append, attempts: readonly EndedAttempt[]): Promise<(lease: Lease) => Delivery | null> {
  const ids = attempts.map(({ lease }) => lease.deliveryId);
  const locked = new Map((await lockDeliveries(tx, ids)).map((one) => [one.delivery.id, one]));
  return ({ deliveryId, claim }) => {
    const found = locked.get(deliveryId);
    if (found?.lease?.token !== claim.token) return null;
    locked.delete(deliveryId);
    return found.delivery;
  };
}
