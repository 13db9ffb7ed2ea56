import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { arrivalsOf, readMarks, standingOf, summariseDeliveries } from '#deliveries';
import { EventStore } from '#event-store';
import { QueryOf } from '#platform';
import { readJourneys } from '../journeys.js';
import type { MessageDestinationList } from '../recovery.dto.js';
import { requireMessage } from './require-message.js';

/** Where a message stands at each destination that it was sent to or missed. */
export class ListDestinations extends QueryOf<ItemCall, MessageDestinationList>() {}

@QueryHandler(ListDestinations)
export class ListDestinationsHandler implements IQueryHandler<ListDestinations> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, id: messageId }: ListDestinations): Promise<MessageDestinationList> {
    return this.store.write(async (tx) => {
      const { deliveryIds } = await requireMessage(tx, accountId, messageId);
      const summaries = await summariseDeliveries(tx, deliveryIds);
      const places = [...deliveryIds.flatMap((id) => summaries.get(id) ?? []), ...(await readMarks(tx, [messageId]))];
      const keys = [...new Set(places.map(({ endpointId }) => endpointId))].map((endpointId) => ({
        messageId,
        endpointId,
      }));
      const data = (await readJourneys({ tx, locking: false }, keys)).map((journey) => {
        const newest = journey.deliveries.at(-1)?.delivery;
        const arrivals = arrivalsOf(journey.deliveries);
        return {
          endpoint_id: journey.endpoint?.id ?? null,
          origin: journey.endpoint?.origin ?? newest?.origin ?? '',
          standing: standingOf(journey),
          delivery_id: newest?.id ?? null,
          arrivals: arrivals.length,
          arrived_at: arrivals.at(-1) ?? null,
        };
      });
      return { data };
    });
  }
}
