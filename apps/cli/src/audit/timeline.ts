import { type AttemptStarted, type Delivery, type DeliveryEvent, nextDue } from '#deliveries/pure';
import { table } from '../table.js';
import { counted, printable } from '../terminal.js';

const FAILURES = {
  retries_exhausted: 'no retry is left',
  abandoned_too_often: 'too many attempts in a row were abandoned',
};

const CANCELLATIONS = {
  requested: 'on request',
  endpoint_disabled: 'because its endpoint was disabled',
  account_closed: 'because its account was closed',
  endpoint_deleted: 'because its endpoint was deleted',
  superseded: 'because another delivery took its place',
};

function attempt({ number, trigger, origin }: AttemptStarted): string {
  return `Attempt ${number}${trigger === 'manual' ? ' (manual)' : ''} to ${origin}`;
}

function next(at: string | null): string {
  return at === null ? '' : ` Next at ${at}.`;
}

function describe({ type, data }: DeliveryEvent): string {
  switch (type) {
    case 'DeliveryRequested':
      return `Requested for ${data.origin}${data.source ? ` (${data.source})` : ''}.`;
    case 'AttemptSucceeded':
      return `${attempt(data)} succeeded: ${data.status_code} in ${data.duration_ms} ms.`;
    case 'AttemptFailed': {
      const cause = data.error_message.replace(/\.$/, '');
      return `${attempt(data)} failed after ${data.duration_ms} ms: ${cause}.${next(data.next_attempt_at)}`;
    }
    case 'AttemptAbandoned':
      return `${attempt(data)} was abandoned; whether it arrived is unknown.${next(data.next_attempt_at)}`;
    case 'DeliveryFailed':
      return `Given up: ${FAILURES[data.reason]}.`;
    case 'RetryRequested':
      return 'One more attempt was asked for.';
    case 'DeliveryCancelled':
      return `Cancelled ${CANCELLATIONS[data.reason]}.`;
  }
}

/** A delivery's history for a person to read: what it is, a line for each event, and how it stands after the last. */
export function timeline(
  steps: readonly { event: DeliveryEvent; after: Delivery }[],
  last: Delivery,
  asOf?: Date,
): string {
  const facts = Object.entries({
    Delivery: last.id,
    Account: last.accountId,
    Message: `${last.messageId} (${last.event})`,
    Job: last.jobId,
    Batch: last.batchId,
    Endpoint: last.endpointId ?? "the message's own webhook_url",
  }).filter(([, value]) => value !== null);
  const rows = steps.map(({ event, after }) => [
    event.occurredAt.toISOString(),
    event.type,
    after.status,
    event.actor,
    describe(event),
  ]);
  const due = nextDue(last);
  const standing =
    `${asOf ? `As of ${asOf.toISOString()}` : 'After its last event'}: ${last.status}, after ${counted(last.attemptCount, 'attempt')}.` +
    (due ? ` The next is due at ${due.at.toISOString()}.` : '');
  return [
    table(null, facts),
    table(['TIME', 'EVENT', 'STATUS', 'BY', 'WHAT HAPPENED'], rows),
    printable(standing),
  ].join('\n\n');
}
