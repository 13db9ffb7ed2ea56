import type { Database } from '#platform';
import { BACKLOG_IS_FINAL } from '../sql-fragments.js';

/**
 * Notes that nothing is due any more to a disabled or deleted endpoint. It does nothing while the backlog can still
 * grow, as it can if the endpoint was enabled and disabled again since the caller looked.
 */
export async function markBacklogCancelled(database: Database, endpointUuid: string): Promise<void> {
  await database.run({
    text: `UPDATE endpoints SET draining_since = NULL WHERE id = $1 AND ${BACKLOG_IS_FINAL}`,
    values: [endpointUuid],
  });
}
