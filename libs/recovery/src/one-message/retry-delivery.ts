import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { loadDeliveries } from '#deliveries';
import { EventStore } from '#event-store';
import { CommandOf, ConflictError, isId, NotFoundError } from '#platform';
import { readJourneys, type Obstacle } from '../journeys.js';
import { Resender } from '../resender.js';

const CAUSES: Record<Obstacle, string> = {
  'account closed': 'its account is closed',
  erased: 'its payload has been erased',
  'endpoint deleted': 'its endpoint is deleted; resend the message to another endpoint',
  'endpoint disabled': 'its endpoint is disabled; enable it first',
};

/** Asks for one extra attempt, wherever the message stands. */
export class RetryDelivery extends CommandOf<ItemCall>() {}

@CommandHandler(RetryDelivery)
export class RetryDeliveryHandler implements ICommandHandler<RetryDelivery> {
  constructor(
    private readonly store: EventStore,
    private readonly resender: Resender,
  ) {}

  execute({ accountId, id, actor }: RetryDelivery): Promise<void> {
    return this.store.write(async (tx) => {
      // A delivery's message and endpoint never change, so they can be read before it is locked.
      const own = (await loadDeliveries(tx, isId('dlv', id) ? [id] : []))
        .map(({ delivery }) => delivery)
        .filter((delivery) => delivery.accountId === accountId);
      const [journey] = await readJourneys({ tx, locking: true }, own);
      if (!journey) throw new NotFoundError(`account ${accountId} has no such delivery`);
      if (journey.obstacle) throw new ConflictError(`delivery ${id} cannot be retried: ${CAUSES[journey.obstacle]}`);
      await this.resender.send(tx, [{ journey, remedy: { retry: id } }], actor, 'resend');
    });
  }
}
