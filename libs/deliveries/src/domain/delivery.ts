import type { AttemptError, DeliverySource, Trigger } from './events.js';

export const DELIVERY_STATUSES = ['pending', 'retrying', 'succeeded', 'failed', 'cancelled'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** A delivery as its events leave it. */
export interface Delivery {
  id: string;
  version: number;
  accountId: string;
  messageId: string;
  event: string;
  jobId: string | null;
  batchId: string | null;
  endpointId: string | null;
  source: DeliverySource;
  /** A test send that statistics and health leave out. */
  uncounted: boolean;
  /** Names the request to send the message once more after it had arrived, if that is what the delivery serves. */
  repeat: string | null;
  /** The span that recorded its message, and so the parent of each attempt's span. */
  traceparent: string | null;
  /** Of the last attempt, or of the request while there is none. */
  origin: string;
  urlSha256: string;
  status: DeliveryStatus;
  attemptCount: number;
  /** How far along the retry schedule it is. Manual and abandoned attempts do not count. */
  automaticFailures: number;
  abandonedInARow: number;
  /** The next automatic attempt. */
  nextAttemptAt: Date | null;
  /** A manual retry that has not ended yet. */
  retry: { requestedAt: Date; afterAttempt: number } | null;
  /** A person cancelled it, and nobody has asked for a retry since. */
  withdrawn: boolean;
  lastStatusCode: number | null;
  lastError: AttemptError | null;
  lastDurationMs: number | null;
  /** The last attempt was a free one: the next goes over a new connection, and cannot be free for the same reason. */
  lastWasFree: boolean;
  createdAt: Date;
  updatedAt: Date;
}

export function isFinished({ status }: Pick<Delivery, 'status'>): boolean {
  return status !== 'pending' && status !== 'retrying';
}

/** Whether this is the attempt that the manual retry asked for. */
export function servesRetry({ retry }: Delivery, attempt: { number: number; trigger: Trigger }): boolean {
  return retry !== null && attempt.trigger === 'manual' && attempt.number > retry.afterAttempt;
}

/** The attempt that comes next, if any does. A manual retry goes first. */
export function nextDue({ retry, nextAttemptAt }: Delivery): { at: Date; trigger: Trigger } | null {
  if (retry) return { at: retry.requestedAt, trigger: 'manual' };
  return nextAttemptAt && { at: nextAttemptAt, trigger: 'automatic' };
}
