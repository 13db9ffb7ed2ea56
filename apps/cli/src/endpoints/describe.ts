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
  const { tls, auth, aws, filter, template } = endpoint;
  return facts([
    ['Endpoint', endpoint.id],
    ['URL', endpoint.url],
    ['Description', endpoint.description],
    ['State', stateOf(endpoint)],
    ['Disabled because', endpoint.disabled_reason],
    ['Events', eventsOf(endpoint)],
    ['Filter', filter && JSON.stringify(filter)],
    ['Type', endpoint.type === 'webhook' ? null : endpoint.type],
    ['Template', template === null ? null : JSON.stringify(template)],
    ['Rate limit', endpoint.rate_limit && `${endpoint.rate_limit} a second`],
    ['Headers', endpoint.headers.join(', ') || null],
    ['Order', endpoint.ordered ? 'one at a time, as recorded' : null],
    ['Secret', endpoint.has_secret ? 'its own' : null],
    ['Client certificate', tls?.expires_at && describeCertificate(tls.subject, tls.expires_at)],
    ['Authority', tls?.authority && describeCertificate(tls.authority.subject, tls.authority.expires_at)],
    ['OAuth token URL', auth?.token_url],
    ['OAuth client', auth && `${auth.client_id} (${auth.method})`],
    ['OAuth scope', auth?.scope],
    ['OAuth audience', auth?.audience],
    ['OAuth resource', auth?.resource],
    ['AWS access key', aws && `${aws.access_key_id} (${aws.region})`],
    ['Created', shortTime(endpoint.created_at)],
  ]);
}

function describeCertificate(subject: string | null, expiresAt: string): string {
  const expiry = `${Date.parse(expiresAt) < Date.now() ? 'EXPIRED' : 'expires'} ${shortTime(expiresAt)}`;
  return subject ? `${subject}, ${expiry}` : expiry;
}

function stateOf(endpoint: Endpoint): string {
  const pause = describePause(endpoint);
  if (endpoint.enabled) return pause ?? 'enabled';
  return pause ? `disabled, ${pause}` : 'disabled';
}

function eventsOf({ event_types }: Endpoint): string {
  return event_types === null ? 'all' : event_types.join(',') || 'none';
}
