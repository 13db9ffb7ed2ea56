import type { RoutingEndpoint } from '#accounts';
import { saveNewDeliveries } from '#deliveries';
import { readFirstEvents, type Append } from '#event-store';
import { fromUuid, toUuid } from '#platform';
import type { Tracing } from '#tracing';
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

/** By message id. A message begins its own stream if it was skipped, and otherwise that of its first delivery. */
async function readTraceparents(
  tx: Append,
  messages: readonly StoredMessage[],
): Promise<Map<string, string | undefined>> {
  const streams = messages.flatMap(({ id }) => [id, fromUuid('dlv', toUuid(id))]);
  const events = await readFirstEvents<{ type: string; data: { traceparent?: string } }>(tx, streams);
  return new Map(events.map(({ stream, data }) => [fromUuid('msg', toUuid(stream)), data.traceparent]));
}

/** Gives stored messages a new delivery each, to one endpoint and in the message's trace, and returns the deliveries' ids. */
export async function sendAgain(
  tx: Append,
  messages: readonly StoredMessage[],
  how: SendAgain,
  tracing: Tracing,
): Promise<string[]> {
  const traceparents = tracing.isOn ? await readTraceparents(tx, messages) : undefined;
  const by = { accountId: how.accountId, actor: how.actor, now: tx.now };
  const events = messages.flatMap(({ id: message_id, event, job_id, batch_id }) => {
    const body_sha256 = how.digests.get(message_id);
    if (!body_sha256) return [];
    const message = { message_id, event, job_id: job_id ?? undefined, batch_id: batch_id ?? undefined, body_sha256 };
    return deliveryRequested(by, { ...message, traceparent: traceparents?.get(message_id) }, how.endpoint, how.source);
  });
  saveNewDeliveries(tx, events);
  return events.map((event) => event.stream);
}
