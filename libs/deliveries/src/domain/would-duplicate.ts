import { isFinished, nextDue, type Delivery } from './delivery.js';
import type { DeliveryEvent } from './events.js';

/** Another delivery of the same message to the same endpoint. */
export interface Sibling {
  delivery: Delivery;
  events: readonly DeliveryEvent[];
}

/**
 * Whether a retry could give the endpoint a message twice, because another delivery has got it there since this one
 * began, or is about to try. A success from before that does not count: this delivery was then asked for on purpose.
 */
export function wouldDuplicate(delivery: Delivery, siblings: readonly Sibling[]): boolean {
  return siblings.some(({ delivery: other, events }) => {
    if (other.retry || (isFinished(delivery) && nextDue(other))) return true;
    if (delivery.status === 'succeeded') return false;
    return events.some(({ type, occurredAt }) => type === 'AttemptSucceeded' && occurredAt >= delivery.createdAt);
  });
}
