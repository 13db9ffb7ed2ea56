import { Injectable } from '@nestjs/common';
import { Clock, Database, firstUuidAt, fromUuid, NIL_UUID, timeOfId, type Session } from '#platform';
import { matching, type RejectedFilter } from './rejected-rows.js';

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

@Injectable()
export class OpenRecords {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The ids of the open records that match, oldest first. It ends even while a producer goes on adding more. */
  async *inChunks(filter: RejectedFilter, size: number): AsyncGenerator<string[]> {
    const end = firstUuidAt(new Date(this.clock.now().getTime() + 1));
    for (let after: string | undefined = NIL_UUID; after;) {
      const values: unknown[] = [after, end];
      const text = `
        SELECT encode(uuid_send(id), 'hex') AS uuid FROM rejected_messages
        WHERE id > $1 AND id < $2 AND ${matching({ ...filter, status: 'open' }, values)} ORDER BY id LIMIT ${size}`;
      const rows = await this.database.read((session) => session.query<{ uuid: string }>(text, values));
      if (rows.length > 0) yield rows.map(({ uuid }) => uuid);
      after = rows[size - 1]?.uuid;
    }
  }
}
