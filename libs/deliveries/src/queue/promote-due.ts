import type { Database } from '#platform';

/** Moves the retries that have fallen due since that time into their lanes. */
export async function promoteDue(database: Database, since: Date, limit: number): Promise<void> {
  await database.run({
    name: 'promote-due',
    text: `
      UPDATE open_deliveries SET state = 'ready'
      WHERE id = ANY(ARRAY(
        SELECT id FROM open_deliveries WHERE state = 'waiting' AND due_at >= $1 AND due_at <= now()
        ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
      ))`,
    values: [since, limit],
  });
}
