import type { DeliveryStatus, EventType, RetryFilter } from '#client/rest';

export interface FilterOptions {
  status?: DeliveryStatus;
  event?: EventType;
  endpoint?: string;
  since?: string;
  until?: string;
}

export function filterOf({ status, event, endpoint, since, until }: FilterOptions): RetryFilter {
  return { status, event, endpoint_id: endpoint, since, until };
}
