import {
  evolve,
  isAttempt,
  nextDue,
  standingOf,
  type Delivery,
  type DeliveryStatus,
  type Journey,
  type Standing,
  type TrackedDelivery,
} from '#deliveries/pure';

/** How a message is sent again: by one more attempt of a delivery, or by a new delivery. */
export type Remedy = { retry: string } | 'new delivery';

/** What an action does about a journey. Null leaves it alone. */
export type Choice<Result> = (journey: Journey) => Result | null;

/** Sends what waits or is owed. A delivery that was cancelled has no schedule left, so a new one takes its place. */
export function recovery(journey: Journey): Remedy | null {
  const standing = standingOf(journey);
  if (standing !== 'waiting' && standing !== 'owed') return null;
  const newest = journey.deliveries.at(-1)?.delivery;
  return !newest || (newest.status === 'cancelled' && newest.endpointId) ? 'new delivery' : { retry: newest.id };
}

/** For a message that was never routed to the endpoint, such as one that is older than it. */
export function firstSending(journey: Journey): Remedy | null {
  const isUnsent = journey.deliveries.length === 0 && !journey.excused && standingOf(journey) === 'not_owed';
  return isUnsent ? 'new delivery' : null;
}

export function replay(journey: Journey): Remedy | null {
  return standingOf(journey) === 'owed' ? 'new delivery' : firstSending(journey);
}

/** What has arrived or was withdrawn goes only if the call names that status, and what is in flight never. */
const RETRIED: Record<DeliveryStatus, readonly Standing[]> = {
  pending: [],
  retrying: ['waiting', 'owed'],
  failed: ['owed'],
  cancelled: ['owed', 'withdrawn'],
  succeeded: ['arrived'],
};

/** Retries the newest of the deliveries that have this status and match. */
export function bulkRetry(status: DeliveryStatus, matches: (delivery: Delivery) => boolean): Choice<{ retry: string }> {
  return (journey) => {
    const chosen = journey.deliveries.findLast(({ delivery }) => delivery.status === status && matches(delivery));
    if (!chosen || chosen.delivery.retry) return null;
    return RETRIED[status].includes(standingOf(journey)) ? { retry: chosen.delivery.id } : null;
  };
}

/** The other deliveries whose schedules or manual retries would send the message once more after this remedy. */
export function superseded<One extends TrackedDelivery>(deliveries: readonly One[], remedy: Remedy): One[] {
  return deliveries.filter(
    ({ delivery }) => nextDue(delivery) && (remedy === 'new delivery' || remedy.retry !== delivery.id),
  );
}

function deliveryAt({ events }: TrackedDelivery, time: Date): TrackedDelivery | [] {
  const past = events.filter(({ occurredAt }) => occurredAt <= time);
  const delivery = past.reduce<Delivery | null>(evolve, null);
  const next = events.slice(past.length).find(isAttempt);
  return delivery ? { delivery, events: past, inFlight: !!next && new Date(next.data.started_at) <= time } : [];
}

/**
 * What to do now, provided that something would have been done at `asOf` too, and nobody has sent the message again
 * since. So a call acts on nothing that its dry run did not count, and repeating it sends nothing twice.
 */
export function chooseAsOf<Result>(choose: Choice<Result>, journey: Journey, asOf: Date): Result | null {
  const later = journey.deliveries.flatMap(({ events }) => events.filter(({ occurredAt }) => occurredAt > asOf));
  if (later.some(({ type }) => type === 'RetryRequested' || type === 'DeliveryRequested')) return null;
  const result = choose(journey);
  if (result === null || later.length === 0) return result;
  const then = { ...journey, deliveries: journey.deliveries.flatMap((one) => deliveryAt(one, asOf)) };
  return choose(then) === null ? null : result;
}
