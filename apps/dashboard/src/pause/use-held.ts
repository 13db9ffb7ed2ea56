import type { Delivery } from '#client/rest';
import { useAccount, useEndpoints } from '../accounts/use-account.js';

/** Whether a pause of its account or endpoint applies to this delivery. None applies to a test. */
function usePaused({ account_id, endpoint_id, test }: Delivery): boolean {
  const account = useAccount(account_id).data;
  const endpoint = useEndpoints(account_id).data?.find(({ id }) => id === endpoint_id);
  return !test && (account?.paused === true || endpoint?.paused === true);
}

/** Whether an attempt is planned that a pause keeps from being sent. */
export function useHeldByPause(delivery: Delivery): boolean {
  return usePaused(delivery) && (delivery.next_attempt_at !== null || delivery.retry_requested_at !== null);
}
