import type { RoutingEndpoint } from '#accounts';
import { saveNewDeliveries } from '#deliveries';
import type { Append } from '#event-store';
import { deliveryRequested } from '../intake/draft.js';

export interface StoredMessage {
  id: string;
  event: string;
  job_id: string | null;
  batch_id: string | null;
}

export interface SendAgain {
  accountId: string;
  actor: string;
  endpoint: RoutingEndpoint;
  source: 'replay' | 'resend';
  /** From `lockBodies`. A message with no digest has been erased, and is passed over. */
  digests: ReadonlyMap<string, string>;
}

/** Gives stored messages a new delivery each, to one endpoint, and returns the deliveries' ids. */
export function sendAgain(tx: Append, messages: readonly StoredMessage[], how: SendAgain): string[] {
  const by = { accountId: how.accountId, actor: how.actor, now: tx.now };
  const events = messages.flatMap(({ id: message_id, event, job_id, batch_id }) => {
    const body_sha256 = how.digests.get(message_id);
    if (!body_sha256) return [];
    const message = { message_id, event, job_id: job_id ?? undefined, batch_id: batch_id ?? undefined, body_sha256 };
    return deliveryRequested(by, message, how.endpoint, how.source);
  });
  saveNewDeliveries(tx, events);
  return events.map((event) => event.stream);
}
