import type { DeliveryStatus, RetryFilter } from '#client/rest';

export interface FilterOptions {
  status?: DeliveryStatus;
  event?: string;
  endpoint?: string;
  since?: string;
  until?: string;
}

export function filterOf({ status, event, endpoint, since, until }: FilterOptions): RetryFilter {
  return { status, event, endpoint_id: endpoint, since, until };
}
