import type { Database } from '#platform';

/** Moves retries whose time has come into their lanes. */
export async function promoteDue(database: Database, limit: number): Promise<void> {
  await database.run({
    name: 'promote-due',
    text: `
      UPDATE queue SET state = 'ready'
      WHERE delivery_id = ANY(ARRAY(
        SELECT delivery_id FROM queue WHERE state = 'waiting' AND due_at <= now()
        ORDER BY due_at LIMIT $1 FOR UPDATE SKIP LOCKED
      ))`,
    values: [limit],
  });
}
