import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireOpenEndpoint } from './open-endpoint.js';
import { EventStore } from '#event-store';
import { Database } from '#platform';
import type { DeliveryStatus } from '../domain/delivery.js';
import { matchDeliveries, type DeliveryFilter } from '../store/match-deliveries.js';
import { lockForRetry, requestRetries } from './retry-deliveries.js';

const CHUNK = 500;

/** Retries every delivery that matches and can be retried, and gives their number. */
export class RetryMatching extends Command<number> {
  constructor(
    readonly filter: Omit<DeliveryFilter, 'cursor'> & { status: DeliveryStatus },
    readonly actor: string,
  ) {
    super();
  }
}

@CommandHandler(RetryMatching)
export class RetryMatchingHandler implements ICommandHandler<RetryMatching> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
  ) {}

  /** The cursor only moves on, so a delivery that fails again meanwhile is not met a second time. */
  async execute({ filter, actor }: RetryMatching): Promise<number> {
    const { accountId, endpointId } = filter;
    if (endpointId) await this.database.read((session) => requireOpenEndpoint(session, accountId, endpointId));
    let count = 0;
    let cursor: string | undefined;
    for (;;) {
      const ids = await this.database.read((session) => matchDeliveries(session, { ...filter, cursor }, CHUNK));
      if (ids.length === 0) return count;
      count += await this.store.write(async (tx) => {
        const { deliveries, obstacle } = await lockForRetry(tx, ids);
        const wanted = deliveries.filter(({ delivery }) => delivery.status === filter.status && !obstacle(delivery));
        requestRetries(tx, wanted, actor);
        return wanted.length;
      });
      cursor = ids.at(-1);
    }
  }
}
