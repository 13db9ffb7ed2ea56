import type { Database } from '#platform';

/** Moves retries whose time has come into their lanes. Gives the lane of each. */
export async function promoteDue(database: Database, limit: number): Promise<string[]> {
  const rows = await database.run<{ lane: string }>({
    name: 'promote-due',
    text: `
      UPDATE queue SET state = 'ready'
      WHERE delivery_id = ANY(ARRAY(
        SELECT delivery_id FROM queue WHERE state = 'waiting' AND due_at <= now()
        ORDER BY due_at LIMIT $1 FOR UPDATE SKIP LOCKED
      ))
      RETURNING encode(uuid_send(lane), 'hex') AS lane`,
    values: [limit],
  });
  return rows.map((row) => row.lane);
}
