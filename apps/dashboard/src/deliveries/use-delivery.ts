import type { DeliveryDetail } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { LIVE_MS, useRead } from '../session/requests.js';

/** One delivery, read every second around the time of an attempt so that its result shows as it comes. */
export function useDelivery(
  account: string,
  id: string,
  { untilSettled = false } = {},
): UseQueryResult<DeliveryDetail> {
  return useRead(['delivery', account, id], (client) => client.getDelivery(account, id), {
    refreshMs: (delivery) => {
      if (delivery?.retry_requested_at) return 1000;
      if (!delivery?.next_attempt_at) return untilSettled ? false : LIVE_MS;
      return Date.parse(delivery.next_attempt_at) - Date.now() < LIVE_MS ? 1000 : LIVE_MS;
    },
  });
}
