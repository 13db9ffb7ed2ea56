import type { EndpointEvent } from '#accounts';
import { readStreams, type Positioned } from '#event-store';
import type { Session } from '#platform';

export interface EndpointState {
  /** Of the event that left it so. */
  position: number;
  enabled: boolean;
  origin: string;
  urlSha256: string;
}

function evolve(state: EndpointState | undefined, event: Positioned<EndpointEvent>): EndpointState | undefined {
  const { position } = event;
  if (event.type === 'EndpointCreated') {
    return { position, enabled: event.data.enabled, origin: event.data.origin, urlSha256: event.data.url_sha256 };
  }
  if (!state) return undefined;
  switch (event.type) {
    case 'EndpointUpdated': {
      const { origin = state.origin, url_sha256: urlSha256 = state.urlSha256 } = event.data;
      return { ...state, position, origin, urlSha256 };
    }
    case 'EndpointEnabled':
      return { ...state, position, enabled: true };
    case 'EndpointDisabled':
    case 'EndpointDeleted':
      return { ...state, position, enabled: false };
    default:
      return { ...state, position };
  }
}

/** Gives an endpoint as it stood after the event at a position. `Infinity` gives it as it stands now. */
export type EndpointAt = (endpointId: string, position: number) => EndpointState | undefined;

/** Judging an attempt by the endpoint of its own moment makes health the same whenever history is read. */
export async function readEndpointHistory(session: Session, endpointIds: readonly string[]): Promise<EndpointAt> {
  const states = new Map<string, EndpointState[]>();
  for (const event of await readStreams<EndpointEvent>(session, endpointIds)) {
    const past = states.get(event.stream) ?? [];
    const next = evolve(past.at(-1), event);
    if (next) past.push(next);
    states.set(event.stream, past);
  }
  return (endpointId, position) => states.get(endpointId)?.findLast((state) => state.position <= position);
}
