import { compileFilter, type EndpointEvent, type Passes } from '#accounts';
import { readBodies } from '#deliveries';
import { readStreams } from '#event-store';
import type { Session } from '#platform';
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

/** Those of these endpoints whose filter has changed since that time. What a dry run counted for them cannot be told. */
export async function findRefilteredSince(
  session: Session,
  keys: readonly JourneyKey[],
  time: Date,
): Promise<string[]> {
  const events = await readStreams<EndpointEvent>(session, [
    ...new Set(keys.flatMap(({ endpointId }) => endpointId ?? [])),
  ]);
  return events.flatMap((event) => (event.occurredAt > time && 'filter_sha256' in event.data ? event.stream : []));
}
