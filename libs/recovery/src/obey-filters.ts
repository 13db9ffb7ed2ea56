import { compileFilter, type EndpointEvent, type Passes } from '#accounts';
import { readBodies } from '#deliveries';
import { readStreams } from '#event-store';
import { invalidField, type Session } from '#platform';
import type { JourneyKey, StoredJourney } from './journeys.js';

const BYTES_AT_ONCE = 4 * 1024 * 1024;

/** Those of the journeys whose message does not pass the filter that their endpoint has now. */
export async function findFiltered(session: Session, journeys: readonly StoredJourney[]): Promise<Set<StoredJourney>> {
  const filtered = new Set<StoredJourney>();
  const compiled = new Map<string, Passes>();
  const left = journeys.filter(({ endpoint }) => endpoint?.filter);
  while (left.length > 0) {
    const bodies = await readBodies(
      session,
      left.map(({ message }) => message.id),
      BYTES_AT_ONCE,
    );
    for (const [index, journey] of left.splice(0, bodies.length).entries()) {
      const [body, { endpoint }] = [bodies[index], journey];
      if (!body || !endpoint?.filter) continue;
      const passes = compiled.get(endpoint.id) ?? (await compileFilter(endpoint.filter));
      compiled.set(endpoint.id, passes);
      if (!passes(JSON.parse(body.toString()))) filtered.add(journey);
    }
  }
  return filtered;
}

/** What a dry run counted for an endpoint cannot be told once its filter has changed. */
export async function refuseRefiltered(
  session: Session,
  keys: readonly Pick<JourneyKey, 'endpointId'>[],
  asOf: Date,
): Promise<void> {
  const ids = keys.flatMap(({ endpointId }) => endpointId ?? []);
  const events = await readStreams<EndpointEvent>(session, ids);
  const change = events.find(
    ({ type, occurredAt, data }) => type === 'EndpointUpdated' && occurredAt > asOf && 'filter_sha256' in data,
  );
  if (!change) return;
  const message = `is from before the filter of ${change.stream} changed: make a new dry run`;
  throw invalidField('as_of', message);
}
