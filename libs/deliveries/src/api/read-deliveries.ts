import { ENDPOINT_URLS } from '#accounts';
import { bulk, fromUuid, type Cipher, type Session } from '#platform';
import { showUrl, type UrlMasking } from '#sender';
import { traceIdOf } from '#tracing';
import type { DeliveryEvent } from '../domain/events.js';
import { readOwnUrls } from '../store/bodies.js';
import { loadDeliveries } from '../store/load-deliveries.js';
import type { Delivery } from './delivery.dto.js';
import { readWaitingReasons } from './waiting-reasons.js';

/** How URLs are shown to one caller. */
export interface UrlView {
  cipher: Cipher;
  masking: UrlMasking;
}

export interface ShownDelivery {
  delivery: Delivery;
  events: DeliveryEvent[];
}

interface EndpointUrl {
  endpointId: string;
  urlSha256: string;
}

const selectEndpointUrls = bulk(
  'read-endpoint-urls',
  { endpoint_id: 'uuid', url_sha256: 'text' },
  ({ rows }) =>
    `SELECT endpoint_id, url_sha256, url FROM ${rows} JOIN ${ENDPOINT_URLS} AS u USING (endpoint_id, url_sha256)`,
);

/** A URL that does not decrypt is null, like an erased one: its delivery must still be listed, with its `waiting_reason`. */
function openUrl(sealed: Buffer | null, { cipher, masking }: UrlView): string | null {
  const url = sealed && cipher.tryOpen(sealed);
  return url && showUrl(url.toString(), masking);
}

/** Reads and opens each of these URLs once. The function that it gives answers null for one that is erased. */
export async function readEndpointUrls(
  session: Session,
  wanted: readonly EndpointUrl[],
  view: UrlView,
): Promise<(url: EndpointUrl) => string | null> {
  const keyOf = ({ endpointId, urlSha256 }: EndpointUrl): string => `${endpointId} ${urlSha256}`;
  const distinct = [...new Map(wanted.map((url) => [keyOf(url), url])).values()];
  const asked = distinct.map(({ endpointId, urlSha256 }) => ({ endpoint_id: endpointId, url_sha256: urlSha256 }));
  type Row = { endpoint_id: string; url_sha256: string; url: Buffer };
  const rows = asked.length === 0 ? [] : await session.query<Row>(selectEndpointUrls(asked));
  const urls = new Map(
    rows.map((row) => [
      keyOf({ endpointId: fromUuid('ep', row.endpoint_id), urlSha256: row.url_sha256 }),
      openUrl(row.url, view),
    ]),
  );
  return (url) => urls.get(keyOf(url)) ?? null;
}

/** The account's deliveries among `ids`, in that order, as the API shows them. */
export async function readDeliveries(
  session: Session,
  accountId: string,
  ids: readonly string[],
  view: UrlView,
): Promise<ShownDelivery[]> {
  const histories = (await loadDeliveries(session, ids)).filter(({ delivery }) => delivery.accountId === accountId);
  const states = histories.map(({ delivery }) => delivery);
  const toEndpoints = states.flatMap(({ endpointId, urlSha256 }) => (endpointId ? { endpointId, urlSha256 } : []));
  const withOwnUrls = states.flatMap(({ endpointId, messageId }) => (endpointId ? [] : messageId));
  const [endpointUrl, ownUrls, waits] = await Promise.all([
    readEndpointUrls(session, toEndpoints, view),
    readOwnUrls(session, withOwnUrls),
    readWaitingReasons(session, accountId, states),
  ]);

  return histories.map(({ events, delivery: state }): ShownDelivery => {
    const { id, event, endpointId, urlSha256 } = state;
    const url = endpointId
      ? endpointUrl({ endpointId, urlSha256 })
      : openUrl(ownUrls.get(state.messageId) ?? null, view);
    const delivery: Delivery = {
      id,
      account_id: state.accountId,
      message_id: state.messageId,
      event,
      job_id: state.jobId,
      batch_id: state.batchId,
      endpoint_id: endpointId,
      url: url ?? state.origin,
      status: state.status,
      source: state.source,
      test: state.source === 'test',
      attempt_count: state.attemptCount,
      next_attempt_at: state.nextAttemptAt,
      retry_requested_at: state.retry?.requestedAt ?? null,
      in_flight_since: waits.get(id)?.inFlightSince ?? null,
      last_status_code: state.lastStatusCode,
      last_error: state.lastError,
      waiting_reason: waits.get(id)?.reason ?? null,
      waiting_for: waits.get(id)?.front ?? null,
      trace_id: traceIdOf(state.traceparent) ?? null,
      created_at: state.createdAt,
      updated_at: state.updatedAt,
    };
    return { delivery, events };
  });
}
