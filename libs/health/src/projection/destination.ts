import { toUuid, uuidOf } from '#platform';

/** An endpoint, or an account's per-request URLs to one origin. */
export interface Destination {
  /** The same as that of its lane in the queue. */
  id: string;
  accountId: string;
  /** Null for per-request URLs. */
  endpointId: string | null;
  origin: string;
}

export function destinationOf(accountId: string, endpointId: string | null, origin: string): Destination {
  return { id: endpointId ? toUuid(endpointId) : uuidOf(accountId, origin), accountId, endpointId, origin };
}
