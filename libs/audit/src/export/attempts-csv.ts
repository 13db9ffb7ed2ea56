import { ATTEMPT_OUTCOMES, type AttemptFailed, type AttemptStarted, type DeliveryRequested } from '#deliveries/pure';
import type { EventJson } from '#event-store';
import { deliveryEventOf } from '../history/fold-delivery.js';
import { textCell } from './csv-cell.js';

interface Source {
  event: EventJson;
  outcome: string;
  attempt: AttemptStarted & Partial<AttemptFailed>;
  request: Partial<DeliveryRequested>;
}

const COLUMNS: Record<string, (source: Source) => string | number | null | undefined> = {
  position: ({ event }) => event.position,
  account_id: ({ event }) => textCell(event.account_id),
  delivery_id: ({ event }) => event.stream,
  message_id: ({ request }) => request.message_id,
  event: ({ request }) => request.event,
  job_id: ({ request }) => textCell(request.job_id),
  batch_id: ({ request }) => textCell(request.batch_id),
  endpoint_id: ({ request }) => request.endpoint_id,
  origin: ({ attempt }) => textCell(attempt.origin),
  number: ({ attempt }) => attempt.number,
  trigger: ({ attempt }) => attempt.trigger,
  started_at: ({ attempt }) => attempt.started_at,
  duration_ms: ({ attempt }) => attempt.duration_ms,
  outcome: ({ outcome }) => outcome,
  status_code: ({ attempt }) => attempt.status_code,
  error: ({ attempt }) => attempt.error,
  error_message: ({ attempt }) => textCell(attempt.error_message),
  next_attempt_at: ({ attempt }) => attempt.next_attempt_at,
};

/** Without the byte order mark, Excel does not read the file as UTF-8. */
export const CSV_HEADER = `\ufeff${Object.keys(COLUMNS).join(',')}`;

export function isAttempt({ type }: { type: string }): boolean {
  return Object.hasOwn(ATTEMPT_OUTCOMES, type);
}

/** A row for each attempt. `requests` are the first events of their streams. */
export function attemptRows(attempts: readonly EventJson[], requests: readonly EventJson[]): string[] {
  const requestOf = new Map(
    requests
      .map(deliveryEventOf)
      .flatMap(({ stream, type, data }) => (type === 'DeliveryRequested' ? [[stream, data]] : [])),
  );
  return attempts.flatMap((event) => {
    const { type, data: attempt } = deliveryEventOf(event);
    if (type !== 'AttemptSucceeded' && type !== 'AttemptFailed' && type !== 'AttemptAbandoned') return [];
    const source = { event, outcome: ATTEMPT_OUTCOMES[type], attempt, request: requestOf.get(event.stream) ?? {} };
    return Object.values(COLUMNS)
      .map((cell) => cell(source) ?? '')
      .join(',');
  });
}
