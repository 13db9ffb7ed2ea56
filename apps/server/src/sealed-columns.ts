import { accountsSealedColumns } from '#accounts';
import { deliveriesSealedColumns } from '#deliveries';
import { feedSealedColumns } from '#feed';
import { idempotencySealedColumns } from '#idempotency';
import { messagesSealedColumns } from '#messages';
import { platformSealedColumns, type SealedColumn } from '#platform';

/** Everything that ENCRYPTION_KEY protects, in the order in which `reencrypt` must take it. */
export const SEALED_COLUMNS: readonly SealedColumn[] = [
  ...accountsSealedColumns,
  ...idempotencySealedColumns,
  ...deliveriesSealedColumns,
  ...messagesSealedColumns,
  ...feedSealedColumns,
  // Last, so that a process without the old key cannot start before all the rest is done.
  ...platformSealedColumns,
];
