import { isFinished, type Delivery, type DeliveryEvent } from '#deliveries/pure';

/** One of a message's deliveries to the endpoint that is being recovered. */
export interface EarlierDelivery {
  delivery: Delivery;
  events: readonly DeliveryEvent[];
  inFlight: boolean;
}

export type Remedy = { type: 'retry'; deliveryId: string } | { type: 'new delivery' } | { type: 'none' };

/** A retry now would be sent as well, or would only repeat what a call has just asked for. */
function isOnItsWay({ delivery, inFlight }: EarlierDelivery): boolean {
  return inFlight || delivery.retry !== null || (delivery.status === 'pending' && delivery.source !== 'routed');
}

/** Someone cancelled this very delivery, and nobody has asked to retry it since. */
function wasCancelledByRequest({ events }: EarlierDelivery): boolean {
  const last = events.findLast(({ type }) => type === 'DeliveryCancelled' || type === 'RetryRequested');
  return last?.type === 'DeliveryCancelled' && last.data.reason === 'requested';
}

/** How to get a message to an endpoint exactly once, given the deliveries that it has had there. */
export function chooseRemedy(earlier: readonly EarlierDelivery[]): Remedy {
  if (earlier.some((one) => one.delivery.status === 'succeeded' || isOnItsWay(one))) return { type: 'none' };
  const newestFirst = earlier.toSorted((a, b) => (a.delivery.id < b.delivery.id ? 1 : -1));

  // One that waits goes first: its success ends its schedule, which would otherwise send the message again later.
  const waiting = newestFirst.find(({ delivery }) => !isFinished(delivery));
  if (waiting) return { type: 'retry', deliveryId: waiting.delivery.id };

  const [newest] = newestFirst;
  if (newest && wasCancelledByRequest(newest)) return { type: 'none' };
  const failed = newestFirst.find(({ delivery }) => delivery.status === 'failed');
  return failed ? { type: 'retry', deliveryId: failed.delivery.id } : { type: 'new delivery' };
}
