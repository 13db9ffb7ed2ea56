import type { Endpoint } from '#client/rest';
import { describePause } from '../pause.js';
import { facts, shortTime, table } from '../table.js';

export function endpointsTable(endpoints: readonly Endpoint[]): string {
  return table(
    ['ID', 'STATE', 'EVENTS', 'URL'],
    endpoints.map((endpoint) => [endpoint.id, stateOf(endpoint), eventsOf(endpoint), endpoint.url]),
  );
}

export function describeEndpoint(endpoint: Endpoint): string {
  return facts([
    ['Endpoint', endpoint.id],
    ['URL', endpoint.url],
    ['Description', endpoint.description],
    ['State', stateOf(endpoint)],
    ['Disabled because', endpoint.disabled_reason],
    ['Events', eventsOf(endpoint)],
    ['Rate limit', endpoint.rate_limit && `${endpoint.rate_limit} a second`],
    ['Headers', endpoint.headers.join(', ') || null],
    ['Created', shortTime(endpoint.created_at)],
  ]);
}

function stateOf(endpoint: Endpoint): string {
  const pause = describePause(endpoint);
  if (endpoint.enabled) return pause ?? 'enabled';
  return pause ? `disabled, ${pause}` : 'disabled';
}

function eventsOf({ event_types }: Endpoint): string {
  return event_types === null ? 'all' : event_types.join(',') || 'none';
}
