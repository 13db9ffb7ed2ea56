import type { Append } from '#event-store';
import { appendEndpointEvent, lockEndpoint, saveEndpoint } from './endpoint-rows.js';
import type { EndpointEntity } from './endpoint.entity.js';

/** Only sets flags: the claim refuses the endpoint's deliveries from now on, and the sweep cancels them. */
export function disable(tx: Append, endpoint: EndpointEntity, reason: string | null, actor: string): void {
  Object.assign(endpoint, { enabled: false, disabledReason: reason, cancellingBacklogSince: tx.now });
  appendEndpointEvent(tx, endpoint, { type: 'EndpointDisabled', actor, data: { reason } });
}

/** Disables an endpoint in the service's own name. */
export async function disableEndpoint(tx: Append, accountId: string, id: string, reason: string): Promise<void> {
  const endpoint = await lockEndpoint(tx, accountId, id);
  disable(tx, endpoint, reason, 'system');
  await saveEndpoint(tx, endpoint);
}
