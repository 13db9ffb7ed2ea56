import { accountsSealedColumns } from '#accounts';
import { deliveriesSealedColumns } from '#deliveries';
import { feedSealedColumns } from '#feed';
import { idempotencySealedColumns } from '#idempotency';
import { platformSealedColumns, type SealedColumn } from '#platform';
import { rejectedSealedColumns } from '#rejected';

/** Everything that ENCRYPTION_KEY protects, in the order in which `reencrypt` must take it. */
export const SEALED_COLUMNS: readonly SealedColumn[] = [
  ...accountsSealedColumns,
  ...idempotencySealedColumns,
  ...deliveriesSealedColumns,
  ...rejectedSealedColumns,
  ...feedSealedColumns,
  // Last, so that a process without the old key cannot start before all the rest is done.
  ...platformSealedColumns,
];
