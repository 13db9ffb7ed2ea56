import type { EndpointEvent } from '#accounts';
import { goesTo, type DeliveryFact } from '#deliveries';
import { readFacts, type Positioned, type PositionRange } from '#event-store';
import type { Session } from '#platform';
import { deliverySignals, type DeliveryEvent, type DeliverySignal } from './delivery-signals.js';
import { destinationOf, type Destination } from './destination.js';
import { readEndpointHistory } from './endpoint-history.js';
import type { Signal } from './health.js';

/** The most events that are read at once. */
export const EVENTS_PER_STEP = 10_000;

export interface DestinationSignal {
  destination: Destination;
  signal: Signal;
  position: number;
  /** For an attempt, its delivery's id. */
  stream: string;
}

export interface SignalRange extends PositionRange {
  /** Only these accounts' signals. */
  accountIds?: readonly string[];
}

const SETBACKS = ['AttemptFailed', 'DeliveryFailed'] as const;
const CHANGES = ['EndpointUpdated', 'EndpointEnabled', 'EndpointDisabled', 'EndpointDeleted'] as const;

function changeSignal(event: Positioned<EndpointEvent>): Signal | null {
  const at = event.occurredAt;
  switch (event.type) {
    case 'EndpointUpdated':
      return event.data.url_sha256 === undefined ? null : { kind: 'new URL', at };
    case 'EndpointEnabled':
      return { kind: 'enabled', at };
    case 'EndpointDisabled':
      return { kind: 'disabled', at, byService: typeof event.data.reason === 'string' };
    case 'EndpointDeleted':
      return { kind: 'deleted', at };
    default:
      return null;
  }
}

/** An attempt at an endpoint counts only if the endpoint was still enabled, and still had that URL, when it ended. */
async function withDestinations(
  session: Session,
  found: readonly DeliverySignal[],
  changes: readonly Positioned<EndpointEvent>[] = [],
): Promise<DestinationSignal[]> {
  const endpointIds = [
    ...found.flatMap(({ request }) => request.endpoint_id ?? []),
    ...changes.map(({ stream }) => stream),
  ];
  const endpointAt = await readEndpointHistory(session, endpointIds);
  const signals: DestinationSignal[] = [];
  for (const { event, request, signal, attempt } of found) {
    const { accountId, position, stream } = event;
    const endpointId = request.endpoint_id ?? null;
    const endpoint = endpointId === null ? undefined : endpointAt(endpointId, position);
    if (endpointId && !(endpoint?.enabled && endpoint.urlSha256 === attempt.url_sha256)) continue;
    const destination = destinationOf(accountId, endpointId, endpoint?.origin ?? request.origin);
    signals.push({ destination, signal, position, stream });
  }
  for (const event of changes) {
    const { accountId, position, stream } = event;
    const [signal, endpoint] = [changeSignal(event), endpointAt(stream, position)];
    if (!signal || !endpoint) continue;
    signals.push({ destination: destinationOf(accountId, stream, endpoint.origin), signal, position, stream });
  }
  return signals;
}

/** Only the events of these destinations' accounts are looked at, and only successes that may be theirs are fetched. */
async function readSuccesses(
  session: Session,
  range: PositionRange,
  sought: readonly Destination[],
): Promise<DeliveryEvent[]> {
  const read = (destinations: Destination[]): Promise<Extract<DeliveryEvent, { type: 'AttemptSucceeded' }>[]> =>
    readFacts<DeliveryFact, 'AttemptSucceeded'>(session, {
      ...range,
      types: ['AttemptSucceeded'],
      accountIds: destinations.map(({ accountId }) => accountId),
      streamTest: goesTo([...new Set(destinations.map(({ endpointId }) => endpointId))]),
    });
  const atEndpoints = await read(sought.filter(({ endpointId }) => endpointId !== null));
  const perRequest = sought.filter(({ endpointId }) => endpointId === null);
  const origins = new Set(perRequest.map(({ accountId, origin }) => `${accountId} ${origin}`));
  const atOrigins = (await read(perRequest)).filter(({ accountId, data }) =>
    origins.has(`${accountId} ${data.origin}`),
  );
  return [...atEndpoints, ...atOrigins];
}

/**
 * The signals of a range, in order. Successes are sought only for the destinations that awaited one at its start and
 * those with another signal in it, so traffic to the others costs nothing here.
 */
export async function readSignals(
  session: Session,
  range: SignalRange,
  awaitingSuccess: readonly Destination[],
): Promise<DestinationSignal[]> {
  const setbacks = await readFacts<DeliveryFact>(session, { ...range, types: SETBACKS });
  const changes = await readFacts<EndpointEvent>(session, { ...range, types: CHANGES });
  const signals = await withDestinations(session, await deliverySignals(session, setbacks), changes);
  const sought = [...awaitingSuccess, ...signals.map(({ destination }) => destination)];
  const successes = await deliverySignals(session, await readSuccesses(session, range, sought));
  return [...signals, ...(await withDestinations(session, successes))].sort((a, b) => a.position - b.position);
}
