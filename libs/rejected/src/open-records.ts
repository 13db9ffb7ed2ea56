import { pagesOf } from '#event-store';
import { Database, firstUuidAt, fromUuid, NIL_UUID, timeOfId, type Session } from '#platform';
import type { RejectedSelection } from './rejected-actions.dto.js';
import { matching } from './rejected-rows.js';

/** Counting stops here, so that it costs the same after a producer has sent a million bad records. */
const MOST_COUNTED = 10_000;

export interface OpenRejectedCount {
  count: number;
  /** There are more than `count`. */
  capped: boolean;
  oldestAt: Date | null;
}

/** How many rejected records nobody has dealt with. */
export async function countOpenRejected(session: Session): Promise<OpenRejectedCount> {
  const [row] = await session.query<{ count: number; oldest: string | null }>(
    `SELECT count(*)::int AS count, (SELECT id FROM rejected_messages WHERE status = 'open' ORDER BY id LIMIT 1) AS oldest
     FROM (SELECT FROM rejected_messages WHERE status = 'open' ORDER BY id LIMIT ${MOST_COUNTED + 1}) AS open`,
  );
  const { count = 0, oldest = null } = row ?? {};
  return {
    count: Math.min(count, MOST_COUNTED),
    capped: count > MOST_COUNTED,
    oldestAt: oldest === null ? null : timeOfId(fromUuid('rej', oldest)),
  };
}

/** The open records that match, oldest first. It ends even while a producer goes on adding more. */
export function openRecords(
  database: Database,
  selection: RejectedSelection,
  asOf: Date,
  size: number,
): AsyncGenerator<string[]> {
  return pagesOf(async (after = NIL_UUID) => {
    const values: unknown[] = [after, firstUuidAt(new Date(asOf.getTime() + 1))];
    const text = `
      SELECT encode(uuid_send(id), 'hex') AS uuid FROM rejected_messages
      WHERE id > $1 AND id < $2 AND ${matching({ ...selection, status: 'open' }, values)} ORDER BY id LIMIT ${size}`;
    return (await database.read((session) => session.query<{ uuid: string }>(text, values))).map(({ uuid }) => uuid);
  });
}
