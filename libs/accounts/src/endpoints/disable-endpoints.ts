import { In } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, toUuid } from '#platform';
import { appendEndpointEvent, lockEndpointRows, saveEndpoint } from './endpoint-rows.js';
import { EndpointEntity } from './endpoint.entity.js';

/** Only sets flags: the claim refuses the endpoint's deliveries from now on, and the sweep cancels them. */
export function disable(tx: Append, endpoint: EndpointEntity, reason: string | null, actor: string): void {
  Object.assign(endpoint, { enabled: false, disabledReason: reason, drainingSince: tx.now });
  appendEndpointEvent(tx, endpoint, { type: 'EndpointDisabled', actor, data: { reason } });
}

/** Returns the ids of those that were still enabled: of two processes that ask at once, only one gets each. */
export async function disableEndpoints(
  tx: Append,
  ids: readonly string[],
  reason: string,
  actor: string,
): Promise<string[]> {
  await lockEndpointRows(tx, ids);
  const endpoints = await tx.manager.findBy(EndpointEntity, { uuid: In(ids.map(toUuid)), enabled: true });
  for (const endpoint of endpoints) {
    disable(tx, endpoint, reason, actor);
    await saveEndpoint(tx, endpoint);
  }
  return endpoints.map(({ uuid }) => fromUuid('ep', uuid));
}
