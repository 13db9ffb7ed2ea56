import type { Database } from '#platform';
import { WAITING_UNTIL } from './open-state.js';

/** Moves the retries that have fallen due since that time into their lanes. */
export async function promoteDue(database: Database, since: Date, limit: number): Promise<void> {
  await database.run({
    name: 'promote-due',
    text: `
      UPDATE open_deliveries SET state = 'ready'
      WHERE id = ANY(ARRAY(
        SELECT id FROM open_deliveries WHERE ${WAITING_UNTIL} BETWEEN $1 AND now()
        ORDER BY ${WAITING_UNTIL} LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
      ))`,
    values: [since, limit],
  });
}
