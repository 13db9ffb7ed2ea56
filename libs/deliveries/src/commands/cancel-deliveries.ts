import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { ConflictError, isId } from '#platform';
import { nextDue } from '../domain/delivery.js';
import type { CancelReason } from '../domain/events.js';
import { lockDeliveries, type LockedDelivery } from '../store/load-deliveries.js';
import { changeDeliveries } from '../store/save-deliveries.js';
import { ownDeliveries } from './retry-deliveries.js';

/** Stops the future attempts of each. If nothing is due for one of them, none is cancelled. */
export class CancelDeliveries extends Command<void> {
  constructor(
    readonly accountId: string,
    readonly deliveryIds: readonly string[],
    readonly actor: string,
  ) {
    super();
  }
}

export function cancel(tx: Append, deliveries: readonly LockedDelivery[], reason: CancelReason, actor: string): void {
  changeDeliveries(tx, deliveries, actor, () => ({ type: 'Cancel', reason }));
}

@CommandHandler(CancelDeliveries)
export class CancelDeliveriesHandler implements ICommandHandler<CancelDeliveries> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, deliveryIds, actor }: CancelDeliveries): Promise<void> {
    const wellFormed = deliveryIds.filter((id) => isId('dlv', id));
    return this.store.write(async (tx) => {
      const own = ownDeliveries(await lockDeliveries(tx, wellFormed), accountId, deliveryIds);
      const finished = own.find(({ delivery }) => !nextDue(delivery))?.delivery;
      if (finished) {
        throw new ConflictError(`delivery ${finished.id} cannot be cancelled: it is finished (${finished.status})`);
      }
      cancel(tx, own, 'requested', actor);
    });
  }
}
