import { accountsSealedColumns } from '#accounts';
import { idempotencySealedColumns } from '#idempotency';
import type { SealedColumn } from '#platform';

/** Everything that ENCRYPTION_KEY protects, in the order in which `reencrypt` must take it. */
export const SEALED_COLUMNS: readonly SealedColumn[] = [
  ...accountsSealedColumns,
  ...idempotencySealedColumns,
  { table: 'bodies', column: 'webhook_url', key: 'message_id', keyType: 'uuid' },
  { table: 'rejected_messages', column: 'raw', key: 'id', keyType: 'uuid', rowsPerChunk: 20 },
  // Last, so that a process without the old key cannot start before all the rest is done.
  { table: 'encryption_check', column: 'sealed', key: 'only_row', keyType: 'boolean' },
];
