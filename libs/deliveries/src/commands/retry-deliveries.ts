import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { arrayOf, ConflictError, fromUuid, isId, NotFoundError, type Session } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import { lockQueueRows } from '../queue/leases.js';
import { lockBodies } from '../store/bodies.js';
import { lockDeliveries } from '../store/delivery-rows.js';
import { applyCommand, saveDecisions } from '../store/save-deliveries.js';

/** Asks for one extra attempt of each. If one of them cannot be retried, none is. */
export class RetryDeliveries extends Command<void> {
  constructor(
    readonly accountId: string,
    readonly deliveryIds: readonly string[],
    readonly actor: string,
  ) {
    super();
  }
}

/** The account's deliveries among `ids`; any other id is not found. */
export function ownDeliveries(deliveries: readonly Delivery[], accountId: string, ids: readonly string[]): Delivery[] {
  return [...new Set(ids)].map((id) => {
    const delivery = deliveries.find((each) => each.id === id && each.accountId === accountId);
    if (!delivery) throw new NotFoundError(`account ${accountId} has no such delivery`);
    return delivery;
  });
}

interface Retriable {
  deliveries: Delivery[];
  /** Why that delivery cannot be retried, if it cannot. */
  obstacle: (delivery: Delivery) => string | null;
}

export async function lockForRetry(tx: Session, ids: readonly string[]): Promise<Retriable> {
  const rows = await tx.query<{ message_id: string; endpoint_id: string; closed: 'deleted' | 'disabled' | null }>(
    `SELECT message_id, endpoint_id, (
       SELECT CASE WHEN deleted_at IS NOT NULL THEN 'deleted' WHEN NOT enabled THEN 'disabled' END
       FROM endpoints WHERE id = d.endpoint_id
     ) AS closed
     FROM deliveries AS d WHERE id = ANY($1::uuid[])`,
    [arrayOf('uuid', ids)],
  );
  const closed = new Map(rows.map((row) => [fromUuid('ep', row.endpoint_id), row.closed]));
  const messageIds = rows.map((row) => fromUuid('msg', row.message_id));
  const [bodies, deliveries] = await Promise.all([lockBodies(tx, messageIds), lockDeliveries(tx, ids)]);
  return {
    deliveries,
    obstacle: ({ messageId, endpointId }) => {
      if (!bodies.has(messageId)) return 'its payload has been erased';
      const state = endpointId && closed.get(endpointId);
      if (state === 'deleted') return 'its endpoint is deleted; resend the message to another endpoint';
      return state === 'disabled' ? 'its endpoint is disabled; enable it first' : null;
    },
  };
}

export async function requestRetries(tx: Append, deliveries: readonly Delivery[], actor: string): Promise<void> {
  const inFlight = await lockQueueRows(
    tx,
    deliveries.map((delivery) => delivery.id),
  );
  const decisions = deliveries.map((delivery) =>
    applyCommand(delivery, { type: 'RequestRetry', attemptInFlight: inFlight.get(delivery.id) ?? null }, tx.now, actor),
  );
  saveDecisions(tx, decisions);
}

@CommandHandler(RetryDeliveries)
export class RetryDeliveriesHandler implements ICommandHandler<RetryDeliveries> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, deliveryIds, actor }: RetryDeliveries): Promise<void> {
    const wellFormed = deliveryIds.filter((id) => isId('dlv', id));
    return this.store.write(async (tx) => {
      const { deliveries, obstacle } = await lockForRetry(tx, wellFormed);
      const own = ownDeliveries(deliveries, accountId, deliveryIds);
      for (const delivery of own) {
        const cause = obstacle(delivery);
        if (cause) throw new ConflictError(`delivery ${delivery.id} cannot be retried: ${cause}`);
      }
      await requestRetries(tx, own, actor);
    });
  }
}
