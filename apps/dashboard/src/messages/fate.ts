import type { DeliveryStatus, Message } from '#client/rest';

export type Fate = 'skipped' | 'partly-failed' | DeliveryStatus;

/** Of several deliveries to one destination, the first of these counts: one success is enough. */
const BEST_FIRST: DeliveryStatus[] = ['succeeded', 'retrying', 'pending', 'failed', 'cancelled'];

/** How the message stands with each destination that it was sent to. */
export function statusByDestination(deliveries: Message['deliveries']): DeliveryStatus[] {
  const best = new Map<string | null, DeliveryStatus>();
  for (const { endpoint_id, status } of deliveries) {
    const other = best.get(endpoint_id);
    if (!other || BEST_FIRST.indexOf(status) < BEST_FIRST.indexOf(other)) best.set(endpoint_id, status);
  }
  return [...best.values()];
}

/** What became of a message, in one word. Trouble at any destination shows. */
export function fateOf(deliveries: Message['deliveries']): Fate {
  const statuses = statusByDestination(deliveries);
  if (statuses.includes('failed')) return statuses.includes('succeeded') ? 'partly-failed' : 'failed';
  return (
    (['retrying', 'pending', 'succeeded', 'cancelled'] as const).find((one) => statuses.includes(one)) ?? 'skipped'
  );
}
