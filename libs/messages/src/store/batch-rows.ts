import type { Append } from '#event-store';
import { arrayOf, bulk, fromUuid, replacing, toUuid } from '#platform';
import type { Batch } from '../domain/batch.js';

const BATCH_LOCKS = 0x62617463;

const COLUMNS = {
  id: 'uuid',
  created_at: 'timestamptz',
  updated_at: 'timestamptz',
  version: 'int',
  completed_items: 'int',
  failed_items: 'int',
  url_message_id: 'uuid',
  message_id: 'uuid',
  derived: 'bool',
  account_id: 'text',
  batch_id: 'text',
  size: 'text',
} as const;

export interface BatchRow {
  id: string;
  created_at: Date;
  updated_at: Date;
  version: number;
  completed_items: number;
  failed_items: number;
  url_message_id: string | null;
  message_id: string | null;
  derived: boolean;
  account_id: string;
  batch_id: string;
  /** A bigint, which `pg` gives as text. */
  size: string | null;
}

/** With the segment in which its stream begins, if its events have left for the archive. */
export type ArchivedBatchRow = BatchRow & { archived_in: number | null };

export function batchRow(batch: Batch): BatchRow {
  return {
    id: toUuid(batch.id),
    created_at: batch.createdAt,
    updated_at: batch.updatedAt,
    version: batch.version,
    completed_items: batch.completedItems,
    failed_items: batch.failedItems,
    url_message_id: batch.urlMessageId && toUuid(batch.urlMessageId),
    message_id: batch.messageId && toUuid(batch.messageId),
    derived: batch.derived,
    account_id: batch.accountId,
    batch_id: batch.batchId,
    size: batch.size?.toString() ?? null,
  };
}

export function batchFromRow(row: BatchRow): Batch {
  return {
    id: fromUuid('bat', row.id),
    version: row.version,
    accountId: row.account_id,
    batchId: row.batch_id,
    size: row.size === null ? null : Number(row.size),
    completedItems: row.completed_items,
    failedItems: row.failed_items,
    urlMessageId: row.url_message_id && fromUuid('msg', row.url_message_id),
    messageId: row.message_id && fromUuid('msg', row.message_id),
    derived: row.derived,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

export const upsertBatches = bulk(
  'upsert-batches',
  COLUMNS,
  ({ rows, names }) => `
    INSERT INTO batches (${names}) SELECT ${names}::bigint FROM ${rows}
    ON CONFLICT (id) DO UPDATE SET ${replacing(Object.keys(COLUMNS).slice(1))}`,
);

/**
 * Locks these batches, also those with no row yet, and gives the ones that have. Batches share 1,024
 * advisory locks, which keeps any number of them within Postgres's lock table.
 */
export async function lockBatches(tx: Append, ids: readonly string[]): Promise<Batch[]> {
  tx.locking('batches');
  const locks = [...new Set(ids.map((id) => parseInt(id.slice(-3), 16) % 1024))].sort((a, b) => a - b);
  tx.send({
    name: 'lock-batches',
    text: `SELECT count(pg_advisory_xact_lock(${BATCH_LOCKS}, lock)) FROM unnest($1::int[]) AS lock`,
    values: [arrayOf('int', locks)],
  });
  const rows = await tx.query<BatchRow>({
    name: 'read-batches',
    text: `SELECT ${Object.keys(COLUMNS).join(', ')} FROM batches WHERE id = ANY($1::uuid[])`,
    values: [arrayOf('uuid', ids)],
  });
  return rows.map(batchFromRow);
}
