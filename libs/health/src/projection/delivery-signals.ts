import type { AttemptFailed, DeliveryFact, DeliveryRequested } from '#deliveries';
import { readStreams, type Positioned } from '#event-store';
import type { Session } from '#platform';
import type { Failure, Signal } from './health.js';

export type DeliveryEvent = Positioned<DeliveryFact>;

/** A signal from a delivery's stream. It is yet to be checked against the endpoint. */
export interface DeliverySignal {
  event: DeliveryEvent;
  request: DeliveryRequested;
  signal: Signal;
  /** Where the attempt went. */
  attempt: { origin: string; url_sha256: string };
}

type Request = Extract<DeliveryEvent, { type: 'DeliveryRequested' }>;

/** Free attempts and those that were given up as abandoned are our own fault, and say nothing of the receiver. */
function mayBeSignal(event: DeliveryEvent): boolean {
  if (event.type === 'AttemptFailed') return !event.data.free;
  if (event.type === 'DeliveryFailed') return event.data.reason === 'retries_exhausted';
  return event.type === 'AttemptSucceeded';
}

function failureSignal(event: DeliveryEvent, request: Request, attempt: AttemptFailed): Signal {
  const at = event.occurredAt;
  const failure: Failure = { error: attempt.error, message: attempt.error_message, statusCode: attempt.status_code };
  if (!request.data.endpoint_id) {
    return {
      kind: 'origin failed',
      at,
      failure,
      exhausted: event.type === 'DeliveryFailed',
      retryAt: attempt.next_attempt_at ? new Date(attempt.next_attempt_at) : null,
    };
  }
  return { kind: event.type === 'DeliveryFailed' ? 'exhausted' : 'failed', at, failure };
}

function signalOf(
  event: DeliveryEvent,
  request: Request,
  previous: DeliveryEvent | undefined,
): Pick<DeliverySignal, 'signal' | 'attempt'> | null {
  if (request.data.uncounted) return null;
  const at = event.occurredAt;
  if (event.type === 'AttemptSucceeded') return { signal: { kind: 'succeeded', at }, attempt: event.data };
  // Of a test send that is counted, only a success says anything.
  if (request.data.source === 'test') return null;
  const failed = event.type === 'DeliveryFailed' ? previous : event;
  if (failed?.type !== 'AttemptFailed') return null;
  return { signal: failureSignal(event, request, failed.data), attempt: failed.data };
}

/** What these events mean. It reads the request of each delivery, and the last attempt of one that ran out of retries. */
export async function deliverySignals(session: Session, events: readonly DeliveryEvent[]): Promise<DeliverySignal[]> {
  const candidates = events.filter(mayBeSignal);
  const streams = candidates.map(({ stream }) => stream);
  const exhausted = candidates.flatMap(({ type, stream }) => (type === 'DeliveryFailed' ? stream : []));
  const context = [
    ...(await readStreams<DeliveryFact>(session, streams, { upToVersion: 1 })),
    ...(await readStreams<DeliveryFact>(session, exhausted)),
  ];
  const byVersion = new Map(context.map((event) => [`${event.stream} ${event.version}`, event]));
  return candidates.flatMap((event) => {
    const request = byVersion.get(`${event.stream} 1`);
    if (request?.type !== 'DeliveryRequested') return [];
    const found = signalOf(event, request, byVersion.get(`${event.stream} ${event.version - 1}`));
    return found ? { event, request: request.data, ...found } : [];
  });
}
