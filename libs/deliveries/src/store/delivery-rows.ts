import { arrayOf, bulk, fromUuid, NIL_UUID, replacing, toUuid, type Session } from '#platform';
import type { Delivery, DeliveryStatus } from '../domain/delivery.js';
import type { AttemptError, DeliverySource } from '../domain/events.js';

/** What events after the first can change. */
const CHANGING = {
  updated_at: 'timestamptz',
  next_attempt_at: 'timestamptz',
  retry_requested_at: 'timestamptz',
  retry_after_attempt: 'int',
  version: 'int',
  attempt_count: 'int',
  automatic_failures: 'int',
  abandoned_in_a_row: 'int',
  last_status_code: 'int',
  last_duration_ms: 'int',
  last_error: 'text',
  status: 'text',
  origin: 'text',
  url_sha256: 'bytea',
} as const;

const COLUMNS = {
  id: 'uuid',
  message_id: 'uuid',
  endpoint_id: 'uuid',
  created_at: 'timestamptz',
  account_id: 'text',
  event: 'text',
  source: 'text',
  job_id: 'text',
  batch_id: 'text',
  ...CHANGING,
} as const;

export interface DeliveryRow {
  id: string;
  message_id: string;
  endpoint_id: string;
  created_at: Date;
  updated_at: Date;
  next_attempt_at: Date | null;
  retry_requested_at: Date | null;
  retry_after_attempt: number | null;
  version: number;
  attempt_count: number;
  automatic_failures: number;
  abandoned_in_a_row: number;
  last_status_code: number | null;
  last_duration_ms: number | null;
  last_error: AttemptError | null;
  account_id: string;
  status: DeliveryStatus;
  event: string;
  source: DeliverySource;
  job_id: string | null;
  batch_id: string | null;
  origin: string;
  url_sha256: Buffer;
}

/** The `endpoint_id` of a delivery to a message's own URL. NULL could not be looked up like any other value. */
export const NO_ENDPOINT = NIL_UUID.replaceAll('-', '');

export function deliveryRow(delivery: Delivery): DeliveryRow {
  return {
    id: toUuid(delivery.id),
    message_id: toUuid(delivery.messageId),
    endpoint_id: toUuid(delivery.endpointId ?? NO_ENDPOINT),
    created_at: delivery.createdAt,
    updated_at: delivery.updatedAt,
    next_attempt_at: delivery.nextAttemptAt,
    retry_requested_at: delivery.retry?.requestedAt ?? null,
    retry_after_attempt: delivery.retry?.afterAttempt ?? null,
    version: delivery.version,
    attempt_count: delivery.attemptCount,
    automatic_failures: delivery.automaticFailures,
    abandoned_in_a_row: delivery.abandonedInARow,
    last_status_code: delivery.lastStatusCode,
    last_duration_ms: delivery.lastDurationMs,
    last_error: delivery.lastError,
    account_id: delivery.accountId,
    status: delivery.status,
    event: delivery.event,
    source: delivery.source,
    job_id: delivery.jobId,
    batch_id: delivery.batchId,
    origin: delivery.origin,
    url_sha256: Buffer.from(delivery.urlSha256, 'hex'),
  };
}

export function deliveryFromRow(row: DeliveryRow): Delivery {
  return {
    id: fromUuid('dlv', row.id),
    version: row.version,
    accountId: row.account_id,
    messageId: fromUuid('msg', row.message_id),
    event: row.event,
    jobId: row.job_id,
    batchId: row.batch_id,
    endpointId: row.endpoint_id === NIL_UUID ? null : fromUuid('ep', row.endpoint_id),
    source: row.source,
    origin: row.origin,
    urlSha256: row.url_sha256.toString('hex'),
    status: row.status,
    attemptCount: row.attempt_count,
    automaticFailures: row.automatic_failures,
    abandonedInARow: row.abandoned_in_a_row,
    nextAttemptAt: row.next_attempt_at,
    retry: row.retry_requested_at && {
      requestedAt: row.retry_requested_at,
      afterAttempt: row.retry_after_attempt ?? 0,
    },
    lastStatusCode: row.last_status_code,
    lastError: row.last_error,
    lastDurationMs: row.last_duration_ms,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

export const insertDeliveries = bulk(
  'insert-deliveries',
  COLUMNS,
  ({ rows, names }) => `INSERT INTO deliveries (${names}) SELECT * FROM ${rows}`,
);

const CHANGING_NAMES = Object.keys(CHANGING);

/** Each row is found through the primary key: a plain join would be the planner's to choose. */
export const updateDeliveries = bulk(
  'update-deliveries',
  { id: 'uuid', ...CHANGING },
  ({ rows }) => `
    UPDATE deliveries AS d SET ${CHANGING_NAMES.map((name) => `${name} = r.${name}`).join(', ')}
    FROM ${rows} WHERE d.id = ANY(ARRAY[r.id])`,
);

export const upsertDeliveries = bulk(
  'upsert-deliveries',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO deliveries (${names}) SELECT * FROM ${rows}
    ON CONFLICT (id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}`,
);

/** Those that exist, locked in order of id. Whoever changes a delivery or its queue row holds this lock. */
export async function lockDeliveries(tx: Session, ids: readonly string[]): Promise<Delivery[]> {
  const rows = await tx.query<DeliveryRow>({
    name: 'lock-deliveries',
    text: `SELECT ${Object.keys(COLUMNS).join(', ')} FROM deliveries WHERE id = ANY($1::uuid[]) ORDER BY id FOR UPDATE`,
    values: [arrayOf('uuid', ids)],
  });
  return rows.map(deliveryFromRow);
}
