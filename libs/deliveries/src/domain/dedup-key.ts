import { uuidOf } from '#platform/pure';
import type { Delivery } from './delivery.js';
import { arrivalsOf, type TrackedDelivery } from './standing.js';

/**
 * What a receiver tells repeats by. It names the message and the destination, and not the delivery: a message that is
 * read again after a failover gets new ids, but the same `messageKey`.
 */
export function dedupKeyOf(messageKey: string, { endpointId, urlSha256, repeat }: Delivery): string {
  return uuidOf(messageKey, endpointId ?? urlSha256, repeat ?? '');
}

/**
 * The `repeat` for sending a message again now, given its deliveries to that destination. There is none until it has
 * arrived. After that it is new, unless an earlier request to send it once more has yet to arrive.
 */
export function repeatOf(deliveries: readonly TrackedDelivery[], now: Date): string | undefined {
  const lastArrival = arrivalsOf(deliveries).at(-1);
  if (!lastArrival) return undefined;
  const open = deliveries.find(({ delivery: { repeat } }) => repeat && new Date(repeat) > lastArrival);
  return open?.delivery.repeat ?? now.toISOString();
}
