import { type Delivery, type DeliveryEvent, type Envelope, evolve } from '#deliveries/pure';
import type { EventJson } from '#event-store/pure';

export type ShownEvent = Omit<EventJson, 'position' | 'data'> & { data: object };

/** Where a replay stops. */
export interface ReplayPoint {
  /** Events of this very instant are included. */
  asOf?: Date;
  /** Separates events of one instant, which `asOf` cannot. */
  version?: number;
}

/** A delivery as the audit routes show it. */
export interface DeliveryStateJson {
  id: string;
  version: number;
  account_id: string;
  message_id: string;
  event: string;
  job_id: string | null;
  batch_id: string | null;
  endpoint_id: string | null;
  origin: string;
  status: Delivery['status'];
  attempt_count: number;
  next_attempt_at: Date | null;
  retry_requested_at: Date | null;
  last_status_code: number | null;
  last_error: Delivery['lastError'];
  created_at: Date;
  updated_at: Date;
}

export function deliveryEventOf({ account_id, occurred_at, ...same }: ShownEvent): DeliveryEvent {
  const event: Envelope = { ...same, accountId: account_id ?? '', occurredAt: new Date(occurred_at) };
  // Only the deliveries lib writes to a delivery's stream, and it writes nothing but its own facts.
  return event as DeliveryEvent;
}

export function upTo<Event extends ShownEvent>(events: readonly Event[], { asOf, version }: ReplayPoint): Event[] {
  return events.filter(
    (event) => (!asOf || new Date(event.occurred_at) <= asOf) && (version === undefined || event.version <= version),
  );
}

/** The delivery after each of its events. It only computes: replaying never sends anything. */
export function replay(events: readonly ShownEvent[]): { event: DeliveryEvent; after: Delivery }[] {
  let state: Delivery | null = null;
  return events.map(deliveryEventOf).map((event) => ({ event, after: (state = evolve(state, event)) }));
}

export function deliveryStateJson(delivery: Delivery): DeliveryStateJson {
  return {
    id: delivery.id,
    version: delivery.version,
    account_id: delivery.accountId,
    message_id: delivery.messageId,
    event: delivery.event,
    job_id: delivery.jobId,
    batch_id: delivery.batchId,
    endpoint_id: delivery.endpointId,
    origin: delivery.origin,
    status: delivery.status,
    attempt_count: delivery.attemptCount,
    next_attempt_at: delivery.nextAttemptAt,
    retry_requested_at: delivery.retry?.requestedAt ?? null,
    last_status_code: delivery.lastStatusCode,
    last_error: delivery.lastError,
    created_at: delivery.createdAt,
    updated_at: delivery.updatedAt,
  };
}
