import type { DeliveryRequested, MessageFacts, RequestedEvent } from '#deliveries';
import { idAbove, newId, sha256Hex } from '#platform';
import { belongsToBatch, type Message } from '../domain/message.js';
import { formatPosition, type Provenance } from '../domain/provenance.js';
import type { Destination, Skip } from '../domain/route.js';
import { dedupKeys } from '../store/dedup-keys.js';
import { messageRow, type MessageRow, type SkippedEvent } from '../store/message-rows.js';
import type { SealedUrl } from './own-urls.js';

export interface Arrival extends Omit<Provenance, 'traceparent'> {
  message: Message;
  /** That of the event types by which it was judged. The service's own messages have none. */
  typesRevision?: string;
  ownUrl: SealedUrl | null;
  /** The endpoint that an alert is about, which does not get it. */
  notTo?: string | null;
  /** The `traceparent` of the span that records it, while tracing is on. */
  recordedIn?: string;
  /** For a `batch.completed` that the service made. One `on request` completes its batch even if it goes nowhere. */
  derived?: 'when full' | 'on request';
}

/** What a message will add to history, if it turns out to be new. */
export interface Draft {
  id: string;
  row: MessageRow;
  /** Dedup keys beside its own that make it a duplicate. */
  yieldsTo: readonly string[];
  requested: RequestedEvent[];
  skipped: SkippedEvent | null;
}

export type RequestedMessage = Pick<
  DeliveryRequested,
  'message_id' | 'event' | 'job_id' | 'batch_id' | 'body_sha256' | 'traceparent'
>;

export function deliveryRequested(
  by: { accountId: string; actor: string; now: Date },
  message: RequestedMessage,
  destination: Destination,
  source?: DeliveryRequested['source'],
  id: string = newId('dlv', by.now),
): RequestedEvent {
  return {
    stream: id,
    version: 1,
    type: 'DeliveryRequested',
    accountId: by.accountId,
    occurredAt: by.now,
    actor: by.actor,
    data: {
      message_id: message.message_id,
      event: message.event,
      job_id: message.job_id,
      batch_id: message.batch_id,
      endpoint_id: destination.id,
      origin: destination.origin,
      url_sha256: destination.urlSha256,
      body_sha256: message.body_sha256,
      source,
      traceparent: message.traceparent,
      message: undefined,
    },
  };
}

function itemReport(message: Message): MessageFacts['item'] {
  const { jobId, failed } = message;
  if (jobId === null || !belongsToBatch(message)) return undefined;
  return failed === null ? 'unstated' : failed ? 'failed' : 'completed';
}

/** The usual message costs one event here: its first delivery carries its facts. */
export function draft(
  { message, actor, ownUrl, source: position, recordedIn: traceparent, derived }: Arrival,
  routed: Destination[] | Skip,
  now: Date,
  source?: 'test',
  { id = newId('msg', now), missedBy }: { id?: string; missedBy?: string[] } = {},
): Draft {
  const { accountId, event } = message;
  const job_id = message.jobId ?? undefined;
  const batch_id = message.batchId ?? undefined;
  const body_sha256 = sha256Hex(message.body);
  const facts = {
    timestamp: message.timestamp,
    id: message.key ?? undefined,
    item_events: message.itemEvents ?? undefined,
    item: itemReport(message),
    warnings: message.warnings?.length ? message.warnings : undefined,
    missed_by: missedBy,
    record: position && formatPosition(position),
  };
  let requested: RequestedEvent[] = [];
  let skipped: SkippedEvent | null = null;
  if (Array.isArray(routed)) {
    const about = { message_id: id, event, job_id, batch_id, body_sha256, traceparent };
    const by = { accountId, actor, now };
    // The first delivery shares the message's digits, so the usual message's row need not list its deliveries.
    // The others follow directly, so that a list of deliveries keeps those of one message together.
    requested = routed.map((to, i) => deliveryRequested(by, about, to, source, idAbove('dlv', id, i)));
    const [first, second] = requested;
    if (first) first.data.message = second ? { ...facts, delivery_ids: requested.map(({ stream }) => stream) } : facts;
  } else {
    const url = ownUrl?.usable ? { origin: ownUrl.origin, url_sha256: ownUrl.urlSha256 } : null;
    const provisional = ownUrl?.usable === false && derived !== 'on request' ? (true as const) : undefined;
    const own = ownUrl && { own_url: true as const, provisional, ...url };
    const data = { event, job_id, batch_id, ...routed, body_sha256, ...own, traceparent, message: facts };
    skipped = { stream: id, version: 1, type: 'MessageSkipped', accountId, occurredAt: now, actor, data };
  }
  const first = skipped ?? requested[0];
  const row = first && messageRow(first);
  if (!row) throw new Error('a message must have a destination or a reason for having none');
  const mayYield = skipped?.data.provisional ?? facts.item === 'failed';
  const yieldsTo = mayYield ? dedupKeys(accountId, first.data, facts).yieldsTo : [];
  return { id, row, yieldsTo, requested, skipped };
}
