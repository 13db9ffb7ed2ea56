import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { EventStore, type Append } from '#event-store';
import { CommandOf, ConflictError, isId, NotFoundError } from '#platform';
import { nextDue } from '../domain/delivery.js';
import type { CancelReason } from '../domain/events.js';
import { lockDeliveries, type LockedDelivery } from '../store/load-deliveries.js';
import { changeDeliveries } from '../store/save-deliveries.js';

/** Stops its future attempts. */
export class CancelDelivery extends CommandOf<ItemCall>() {}

export function cancel(tx: Append, deliveries: readonly LockedDelivery[], reason: CancelReason, actor: string): void {
  changeDeliveries(tx, deliveries, actor, () => ({ type: 'Cancel', reason }));
}

@CommandHandler(CancelDelivery)
export class CancelDeliveryHandler implements ICommandHandler<CancelDelivery> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, id, actor }: CancelDelivery): Promise<void> {
    return this.store.write(async (tx) => {
      const [own] = await lockDeliveries(tx, isId('dlv', id) ? [id] : []);
      if (own?.delivery.accountId !== accountId) throw new NotFoundError(`account ${accountId} has no such delivery`);
      if (!nextDue(own.delivery)) {
        throw new ConflictError(`delivery ${id} cannot be cancelled: it is finished (${own.delivery.status})`);
      }
      cancel(tx, [own], 'requested', actor);
    });
  }
}
