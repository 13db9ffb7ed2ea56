import type { Delivery } from './delivery.js';
import type { DeliveryEvent } from './events.js';

export const STANDINGS = ['arrived', 'in_flight', 'waiting', 'owed', 'withdrawn', 'not_owed'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface TrackedDelivery {
  delivery: Delivery;
  events: readonly DeliveryEvent[];
  /** A request of it is under way. */
  inFlight: boolean;
}

/** All that bears on one message at one destination: an endpoint, or the message's own URL. */
export interface Journey {
  /** Oldest first. */
  deliveries: readonly TrackedDelivery[];
  /** The endpoint wanted the message, but was disabled when it came. */
  missed: boolean;
  dismissed: boolean;
  /** It is a test send, is erased, went to an endpoint that is deleted, or went to its own URL and then to an endpoint. */
  excused: boolean;
}

/** Where a message would stand if this were its only delivery, with no request under way. */
export function standingByItself({ status, retry, withdrawn }: Delivery): Standing {
  if (retry || status === 'pending') return 'in_flight';
  if (status === 'succeeded') return 'arrived';
  if (status === 'retrying') return 'waiting';
  return withdrawn ? 'withdrawn' : 'owed';
}

export function isSuccessfulRetry({ type, data }: DeliveryEvent): boolean {
  return type === 'AttemptSucceeded' && (data.number > 1 || data.trigger === 'manual');
}

/**
 * The one rule for whether a message has reached a destination.
 *
 * The newest delivery decides, because sending a message again asks for it afresh, even if it had arrived. An earlier
 * delivery matters only while a request of it is under way, or if a retry of it has succeeded since.
 */
export function standingOf({ deliveries, missed, dismissed, excused }: Journey): Standing {
  if (deliveries.some(({ inFlight }) => inFlight)) return 'in_flight';
  const newest = deliveries.at(-1)?.delivery;
  const standing = newest ? standingByItself(newest) : missed ? 'owed' : 'not_owed';
  if (standing === 'in_flight' || standing === 'arrived') return standing;
  const arrivedSince = ({ events }: TrackedDelivery): boolean =>
    events.some((event) => isSuccessfulRetry(event) && newest && event.occurredAt >= newest.createdAt);
  if (deliveries.some(arrivedSince)) return 'arrived';
  if (dismissed) return 'withdrawn';
  return excused && standing !== 'withdrawn' ? 'not_owed' : standing;
}

/** When the receiver answered 2xx to any of these deliveries, oldest first. */
export function arrivalsOf(deliveries: readonly Pick<TrackedDelivery, 'events'>[]): Date[] {
  return deliveries
    .flatMap(({ events }) => events.flatMap(({ type, occurredAt }) => (type === 'AttemptSucceeded' ? occurredAt : [])))
    .sort((a, b) => a.getTime() - b.getTime());
}
