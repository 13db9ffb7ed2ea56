import type { OpenedNote } from './open-note.js';
import type { ReceiptEvent } from './prove-events.js';
import { type ReceiptStatement, seenOnlyInPart } from './statement.js';

export interface ProvedFacts {
  events: [ReceiptEvent, ...ReceiptEvent[]];
  /** The webhook's body, which each attempt sent as it is unless its event has a `sent_sha256`. Null if it is not here. */
  body: string | null;
  checkpoint: OpenedNote;
  statement: ReceiptStatement | null;
}

function shown(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function describeEvent({ type, occurred_at, account_id, stream, data }: ReceiptEvent): string {
  const attempt = `At ${shown(data.started_at)}, attempt ${shown(data.number)} to ${shown(data.origin)}`;
  const answered = `${attempt} was answered with HTTP ${shown(data.status_code)} after ${shown(data.duration_ms)} ms`;
  switch (type) {
    case 'DeliveryRequested': {
      const subject = data.job_id ?? data.batch_id;
      const what = `${shown(data.event)}${subject === undefined ? '' : ` for ${shown(subject)}`}`;
      return `At ${occurred_at}, ${what} of the account ${account_id} was to be sent to ${shown(data.origin)}, as delivery ${stream}.`;
    }
    case 'AttemptSucceeded':
      return `${answered}: delivered.`;
    case 'AttemptFailed':
      return data.error === 'http_status'
        ? `${answered}: failed.`
        : `${attempt} failed after ${shown(data.duration_ms)} ms: ${shown(data.error_message).replace(/\.$/, '')}.`;
    case 'AttemptAbandoned':
      return `${attempt} began, and its result was never recorded. It may or may not have arrived.`;
    case 'DeliveryFailed':
      return `At ${occurred_at}, the service gave up.`;
    case 'RetryRequested':
      return `At ${occurred_at}, one more attempt was asked for.`;
    case 'DeliveryCancelled':
      return `At ${occurred_at}, the delivery was cancelled (${shown(data.reason).replaceAll('_', ' ')}).`;
    default:
      return `At ${occurred_at}, ${type} was recorded.`;
  }
}

/** The attempts that sent a template's result, or a chat message, in place of the webhook's body. */
function reshapedAttempts({ events }: ProvedFacts): ReceiptEvent[] {
  return events.filter(({ data }) => data.sent_sha256 !== undefined);
}

export function isReshaped(facts: ProvedFacts): boolean {
  return reshapedAttempts(facts).length > 0;
}

function describeBodies(facts: ProvedFacts): string[] {
  const { events, body } = facts;
  const digest = shown(events[0].data.body_sha256);
  const identity =
    body === null
      ? `had the SHA-256 digest ${digest}`
      : `was the one in this receipt, byte for byte (SHA-256 ${digest})`;
  if (!isReshaped(facts))
    return [`The body of every attempt${events.some(isAbandoned) ? ' with a result' : ''} ${identity}.`];
  return [
    `The webhook's own body ${identity}.`,
    ...reshapedAttempts(facts).map(
      ({ data }) =>
        `For attempt ${shown(data.number)} it was reshaped, into a body with the SHA-256 digest ${shown(data.sent_sha256)}.`,
    ),
  ];
}

function isAbandoned({ type }: ReceiptEvent): boolean {
  return type === 'AttemptAbandoned';
}

export function isComplete({ statement }: ProvedFacts): boolean {
  return statement !== null && !statement.later_events;
}

export function summarise(facts: ProvedFacts): string {
  const { events, statement } = facts;
  const success = events.find(({ type }) => type === 'AttemptSucceeded')?.data;
  return [
    isComplete(facts) ? 'The receipt is genuine and complete.' : 'The receipt is genuine, not proved complete.',
    ...(statement?.later_events ? [seenOnlyInPart(statement.later_events)] : []),
    success
      ? `It records a delivery to ${shown(success.origin)} at ${shown(success.started_at)}, answered with HTTP ${shown(success.status_code)}.`
      : 'It records no successful attempt.',
    ...(isReshaped(facts) ? ['The body was reshaped before it was sent.'] : []),
  ].join(' ');
}

export function whatIsProved(facts: ProvedFacts): string[] {
  const { events, checkpoint, statement } = facts;
  return [
    ...events.map(describeEvent),
    ...describeBodies(facts),
    `All this is in the first ${checkpoint.size} events of the log ${checkpoint.origin}, signed by the key ${checkpoint.publicKey}.`,
    ...(statement ? ['That key states that the delivery has no other event among them.'] : []),
    ...checkpoint.cosignatures.map(
      ({ witness, time }) => `At ${time}, the witness ${witness} confirmed that this log had only grown.`,
    ),
  ];
}

export function whatIsNotProved(facts: ProvedFacts): string[] {
  const { events, body, checkpoint, statement } = facts;
  const last = events.at(-1) ?? events[0];
  return [
    statement
      ? `That nothing happened after event ${checkpoint.size} of the log. And the statement is the signer's word, until a whole export bears it out.`
      : `That nothing happened after ${last.occurred_at}. Later events of this delivery may exist, or may have been cut from the end of the receipt.`,
    "That the record was true when it was written. It is the sender's own, by its own clock: the receiver signed nothing.",
    'The path of the URL, or the text of an answer. History holds only their digests.',
    ...(body === null
      ? ['What the body said: it was erased, or taken out of the receipt. A copy can be compared with the digest.']
      : []),
    ...(isReshaped(facts) ? ["What a reshaped body said. The receiver's copy can be compared with its digest."] : []),
    ...(events.some(isAbandoned) ? ['Whether the body was reshaped for an attempt that has no result.'] : []),
    ...(checkpoint.cosignatures.length > 0
      ? []
      : ['That whoever holds the key has signed no other history. Only a witness shows that, and none was checked.']),
    ...(checkpoint.uncheckedSignatures > 0
      ? ["Anything about the checkpoint's other signatures, whose keys you did not give."]
      : []),
  ];
}
