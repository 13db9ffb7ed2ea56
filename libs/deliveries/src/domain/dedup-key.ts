import { uuidOf } from '#platform/pure';
import type { Delivery } from './delivery.js';

/**
 * What a receiver tells repeats by. It names the message and the destination, and not the delivery: a message that is
 * read again after a failover gets new ids, but the same `messageKey`.
 */
export function dedupKeyOf(messageKey: string, { endpointId, urlSha256, repeat }: Delivery): string {
  return uuidOf(messageKey, endpointId ?? urlSha256, repeat ?? '');
}
