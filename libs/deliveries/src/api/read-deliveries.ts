import { arrayOf, fromUuid, NIL_UUID, type Cipher, type EventType, type Session } from '#platform';
import { describeUrl } from '#sender';
import type { DeliveryRow } from '../store/delivery-rows.js';
import type { Delivery } from './delivery.dto.js';

export interface ShownRow extends DeliveryRow {
  event: EventType;
  sealed_url: Buffer | null;
  waiting_reason: string | null;
}

const SELECT_DELIVERIES = `
  SELECT d.*,
    CASE WHEN d.endpoint_id = '${NIL_UUID}' THEN (SELECT webhook_url FROM bodies WHERE message_id = d.message_id)
      ELSE (SELECT url FROM endpoint_urls WHERE endpoint_id = d.endpoint_id AND url_sha256 = encode(d.url_sha256, 'hex'))
    END AS sealed_url,
    (SELECT waiting_reason FROM queue WHERE delivery_id = d.id) AS waiting_reason
  FROM deliveries d
  WHERE d.id = ANY ($2::uuid[]) AND d.account_id || '' = $1
  ORDER BY d.id DESC`;

/** The account's deliveries among `ids`, newest first. The `|| ''` keeps the planner on the primary key. */
export function readDeliveries(session: Session, accountId: string, ids: readonly string[]): Promise<ShownRow[]> {
  return session.query<ShownRow>(SELECT_DELIVERIES, [accountId, arrayOf('uuid', ids)]);
}

export function showDelivery(row: ShownRow, cipher: Cipher): Delivery {
  return {
    id: fromUuid('dlv', row.id),
    account_id: row.account_id,
    message_id: fromUuid('msg', row.message_id),
    event: row.event,
    job_id: row.job_id,
    batch_id: row.batch_id,
    endpoint_id: row.endpoint_id === NIL_UUID ? null : fromUuid('ep', row.endpoint_id),
    url: maskedUrl(row.sealed_url, cipher) ?? row.origin,
    status: row.status,
    source: row.source,
    test: row.source === 'test',
    attempt_count: row.attempt_count,
    next_attempt_at: row.next_attempt_at,
    retry_requested_at: row.retry_requested_at,
    last_status_code: row.last_status_code,
    last_error: row.last_error,
    waiting_reason: row.waiting_reason,
    created_at: row.created_at,
    updated_at: row.updated_at,
  };
}

/** A delivery whose URL does not decrypt must still be listed: that is where its `waiting_reason` shows. */
export function maskedUrl(sealed: Buffer | null, cipher: Cipher): string | null {
  const url = sealed && cipher.tryOpen(sealed);
  return url && describeUrl(url.toString()).masked;
}
