import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ACCOUNTS, ENDPOINTS } from '#accounts';
import { EventStore, type Append } from '#event-store';
import { arrayOf, ConflictError, fromUuid, isId, NotFoundError } from '#platform';
import type { Delivery } from '../domain/delivery.js';
import { lockBodies } from '../store/bodies.js';
import { loadDeliveries, lockDeliveries, type LockedDelivery } from '../store/load-deliveries.js';
import { changeDeliveries } from '../store/save-deliveries.js';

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
export function ownDeliveries(
  deliveries: readonly LockedDelivery[],
  accountId: string,
  ids: readonly string[],
): LockedDelivery[] {
  return [...new Set(ids)].map((id) => {
    const own = deliveries.find(({ delivery }) => delivery.id === id && delivery.accountId === accountId);
    if (!own) throw new NotFoundError(`account ${accountId} has no such delivery`);
    return own;
  });
}

interface Retriable {
  deliveries: LockedDelivery[];
  /** Why that delivery cannot be retried, if it cannot. */
  obstacle: (delivery: Delivery) => string | null;
}

export async function lockForRetry(tx: Append, ids: readonly string[]): Promise<Retriable> {
  // A delivery's message and endpoint never change, so they can be read before it is locked.
  const unlocked = (await loadDeliveries(tx, ids)).map(({ delivery }) => delivery);
  const endpointIds = new Set(unlocked.flatMap(({ endpointId }) => endpointId ?? []));
  const endpoints = await tx.query<{ id: string; deleted: boolean }>(
    `SELECT id, deleted FROM ${ENDPOINTS} AS e WHERE id = ANY($1::uuid[]) AND NOT enabled`,
    [arrayOf('uuid', [...endpointIds])],
  );
  const closed = new Map(endpoints.map(({ id, deleted }) => [fromUuid('ep', id), deleted ? 'deleted' : 'disabled']));
  const messageIds = unlocked.map(({ messageId }) => messageId);
  const bodies = await lockBodies(tx, messageIds);
  const deliveries = await lockDeliveries(tx, ids);
  const closedAccounts = await tx.query<{ id: string }>(
    `SELECT id FROM ${ACCOUNTS} AS a WHERE id = ANY($1::text[]) AND closed`,
    [[...new Set(unlocked.map(({ accountId }) => accountId))]],
  );
  return {
    deliveries,
    obstacle: ({ accountId, messageId, endpointId }) => {
      if (closedAccounts.some(({ id }) => id === accountId)) return 'its account is closed';
      if (!bodies.has(messageId)) return 'its payload has been erased';
      const state = endpointId && closed.get(endpointId);
      if (state === 'deleted') return 'its endpoint is deleted; resend the message to another endpoint';
      return state === 'disabled' ? 'its endpoint is disabled; enable it first' : null;
    },
  };
}

export function requestRetries(tx: Append, deliveries: readonly LockedDelivery[], actor: string): void {
  changeDeliveries(tx, deliveries, actor, ({ delivery, lease }) => ({
    type: 'RequestRetry',
    attemptInFlight: lease && { number: delivery.attemptCount + 1, trigger: lease.trigger },
  }));
}

@CommandHandler(RetryDeliveries)
export class RetryDeliveriesHandler implements ICommandHandler<RetryDeliveries> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, deliveryIds, actor }: RetryDeliveries): Promise<void> {
    const wellFormed = deliveryIds.filter((id) => isId('dlv', id));
    return this.store.write(async (tx) => {
      const { deliveries, obstacle } = await lockForRetry(tx, wellFormed);
      const own = ownDeliveries(deliveries, accountId, deliveryIds);
      for (const { delivery } of own) {
        const cause = obstacle(delivery);
        if (cause) throw new ConflictError(`delivery ${delivery.id} cannot be retried: ${cause}`);
      }
      requestRetries(tx, own, actor);
    });
  }
}
