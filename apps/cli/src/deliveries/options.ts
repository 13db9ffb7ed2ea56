import type { DeliveryStatus, EventType, RetryFilter } from '#client/rest';
import type { ConnectionOptions } from '../connection.js';

export interface SharedOptions extends ConnectionOptions {
  account?: string;
  json?: true;
}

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
