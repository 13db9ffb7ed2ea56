import type { DeliveryDetail } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { LIVE_MS, useRead } from '../session/requests.js';
import { serverNow } from '../session/server-clock.js';
import { MINUTE } from '../text/format.js';

/** One delivery, read every second around the time of an attempt so that its result shows as it comes. */
export function useDelivery(
  account: string,
  id: string,
  { untilSettled = false } = {},
): UseQueryResult<DeliveryDetail> {
  return useRead(['delivery', account, id], (client) => client.getDelivery(account, id), {
    refreshMs: (delivery) => {
      const due = delivery?.retry_requested_at ?? delivery?.next_attempt_at;
      if (!due) return untilSettled ? false : LIVE_MS;
      // An attempt that is long overdue is held back, as by a pause, and may stay so for hours.
      const left = Date.parse(due) - serverNow();
      return left < LIVE_MS && left > -MINUTE ? 1000 : LIVE_MS;
    },
  });
}
