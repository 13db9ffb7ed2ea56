import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Settings, sha256Hex } from '#platform';
import type { AttemptResult } from '#sender';
import type { DeliveryCommand } from '../domain/decide.js';
import type { AttemptStarted } from '../domain/events.js';
import { releaseLeases, type Lease } from '../queue/leases.js';
import { insertResponses } from '../store/bodies.js';
import { lockDeliveries } from '../store/delivery-rows.js';
import { applyCommand, saveDecisions, type Decision } from '../store/save-deliveries.js';

export interface EndedAttempt {
  lease: Lease;
  /** Null when the lease ran out with no word from its holder: the attempt is abandoned. */
  result: AttemptResult | null;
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
  ) {}

  execute({ attempts }: RecordAttempts): Promise<void> {
    const leases = attempts.map((attempt) => attempt.lease);
    const ids = leases.map((lease) => lease.deliveryId);
    return this.store.write(async (tx) => {
      const [deliveries, heldTokens] = await Promise.all([lockDeliveries(tx, ids), releaseLeases(tx, leases)]);
      const byId = new Map(deliveries.map((delivery) => [delivery.id, delivery]));
      const recorded = attempts.flatMap(({ lease, result }): RecordedAttempt[] => {
        const delivery = byId.get(lease.deliveryId);
        if (!delivery || heldTokens.get(lease.deliveryId) !== lease.token) return [];
        const { before, after, events } = applyCommand(delivery, this.commandFor(lease, result), tx.now, 'system');
        return [{ lease, result, before, after, events }];
      });
      const responses = recorded.flatMap(({ lease, result }) =>
        result?.responseBody ? { delivery_id: lease.deliveryId, number: lease.number, body: result.responseBody } : [],
      );
      if (responses.length > 0) tx.send(insertResponses(responses));
      saveDecisions(tx, recorded, { released: true });
      tx.announce(new AttemptsRecorded(recorded));
    });
  }

  private commandFor(lease: Lease, result: AttemptResult | null): DeliveryCommand {
    const attempt: AttemptStarted = {
      number: lease.number,
      trigger: lease.trigger,
      origin: lease.origin,
      url_sha256: lease.urlSha256,
      started_at: lease.startedAt.toISOString(),
    };
    if (!result) return { type: 'AbandonAttempt', attempt };
    const outcome = result.responseBody ? { ...result, responseSha256: sha256Hex(result.responseBody) } : result;
    return { type: 'RecordAttempt', attempt, outcome, scheduleMs: this.settings.retryScheduleMs };
  }
}
