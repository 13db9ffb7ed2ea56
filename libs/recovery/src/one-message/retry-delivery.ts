import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { loadDeliveries } from '#deliveries';
import { EventStore } from '#event-store';
import { ConflictError, isId, NotFoundError } from '#platform';
import { readJourneys, type Obstacle } from '../journeys.js';
import { Resender } from '../resender.js';

const CAUSES: Record<Obstacle, string> = {
  'account closed': 'its account is closed',
  erased: 'its payload has been erased',
  'endpoint deleted': 'its endpoint is deleted; resend the message to another endpoint',
  'endpoint disabled': 'its endpoint is disabled; enable it first',
};

/** Asks for one extra attempt, wherever the message stands. */
export class RetryDelivery extends Command<void> {
  constructor(
    readonly accountId: string,
    readonly deliveryId: string,
    readonly actor: string,
  ) {
    super();
  }
}

@CommandHandler(RetryDelivery)
export class RetryDeliveryHandler implements ICommandHandler<RetryDelivery> {
  constructor(
    private readonly store: EventStore,
    private readonly resender: Resender,
  ) {}

  execute({ accountId, deliveryId: id, actor }: RetryDelivery): Promise<void> {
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
