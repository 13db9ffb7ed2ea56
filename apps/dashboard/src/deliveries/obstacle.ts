import type { Delivery, DeliveryDetail, Endpoint } from '#client/rest';

/** Why a delivery cannot be retried. */
export type Obstacle = 'erased' | 'deleted' | 'disabled';

export const OBSTACLE_ADVICE: Record<Obstacle, string> = {
  erased: 'It cannot be sent again, because its payload has been erased.',
  deleted: 'Its endpoint has been deleted, so it can only be sent to another endpoint.',
  disabled: 'Its endpoint is disabled. Enable it in Settings before you send it again.',
};

/** Null too while the endpoints are not known yet. */
export function endpointObstacle({ endpoint_id }: Delivery, endpoints: Endpoint[] | undefined): Obstacle | null {
  if (endpoint_id === null || endpoints === undefined) return null;
  const endpoint = endpoints.find(({ id }) => id === endpoint_id);
  if (!endpoint) return 'deleted';
  return endpoint.enabled ? null : 'disabled';
}

export function findObstacle(delivery: DeliveryDetail, endpoints: Endpoint[] | undefined): Obstacle | null {
  return delivery.payload === null ? 'erased' : endpointObstacle(delivery, endpoints);
}
