import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { endLeases, type LeaseKey } from '../queue/leases.js';
import { lockDeliveries } from '../store/load-deliveries.js';
import { projectDeliveries } from '../store/save-deliveries.js';

const HOLD_MS = 15_000;

/**
 * Gives back leases that were never used because of a fault on our side. No attempt was made, so there
 * is no event: the deliveries wait, with the reason on show, and are tried again shortly. With no
 * reason, they are due as they were before.
 */
export class HoldDeliveries extends Command<void> {
  constructor(
    readonly leases: readonly LeaseKey[],
    readonly reason: string | null,
    readonly holdMs: number = HOLD_MS,
  ) {
    super();
  }
}

@CommandHandler(HoldDeliveries)
export class HoldDeliveriesHandler implements ICommandHandler<HoldDeliveries> {
  constructor(private readonly store: EventStore) {}

  execute({ leases, reason, holdMs }: HoldDeliveries): Promise<void> {
    const byId = new Map(leases.map((lease) => [lease.deliveryId, lease]));
    return this.store.write(async (tx) => {
      const held = (await lockDeliveries(tx, [...byId.keys()])).flatMap(({ delivery, lease }) =>
        lease && lease.token === byId.get(delivery.id)?.claim.token ? delivery : [],
      );
      endLeases(
        tx,
        held.flatMap(({ id }) => byId.get(id) ?? []),
      );
      const waiting = { state: 'waiting', due_at: new Date(tx.now.getTime() + holdMs), waiting_reason: reason };
      projectDeliveries(tx, held, reason === null ? undefined : (row) => Object.assign(row, waiting));
    });
  }
}
