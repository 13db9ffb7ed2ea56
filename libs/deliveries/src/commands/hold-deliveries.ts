import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { arrayOf } from '#platform';
import { releaseLeases, type LeaseKey } from '../queue/leases.js';
import { lockDeliveries } from '../store/delivery-rows.js';
import { projectQueue } from '../store/save-deliveries.js';

const HOLD_MS = 15_000;

/**
 * Gives back leases that were never used because of a fault on our side. No attempt was made, so there
 * is no event: the deliveries wait, with the reason on show, and are tried again shortly.
 */
export class HoldDeliveries extends Command<void> {
  constructor(
    readonly leases: readonly LeaseKey[],
    readonly reason: string,
  ) {
    super();
  }
}

@CommandHandler(HoldDeliveries)
export class HoldDeliveriesHandler implements ICommandHandler<HoldDeliveries> {
  constructor(private readonly store: EventStore) {}

  execute({ leases, reason }: HoldDeliveries): Promise<void> {
    const ids = leases.map((lease) => lease.deliveryId);
    return this.store.write(async (tx) => {
      const [deliveries, held] = await Promise.all([lockDeliveries(tx, ids), releaseLeases(tx, leases)]);
      const released = deliveries.filter((delivery) => held.has(delivery.id));
      projectQueue(tx, released, { released: true });
      tx.send({
        text: `UPDATE queue SET state = 'waiting', due_at = $2, waiting_reason = $3 WHERE delivery_id = ANY($1::uuid[])`,
        values: [arrayOf('uuid', [...held.keys()]), new Date(tx.now.getTime() + HOLD_MS), reason],
      });
    });
  }
}
