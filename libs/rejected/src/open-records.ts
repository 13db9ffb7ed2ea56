import { Injectable } from '@nestjs/common';
import type { BulkCount } from '#deliveries';
import { Clock, Database, firstUuidAt, fromUuid, NIL_UUID, timeOfId, type Session } from '#platform';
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

@Injectable()
export class OpenRecords {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /**
   * Gives `act` the ids of the open records that match, oldest first, and adds up how many it acted on. It ends even
   * while a producer goes on adding more.
   */
  async walk(
    selection: RejectedSelection,
    size: number,
    act: (uuids: string[]) => Promise<number>,
  ): Promise<BulkCount> {
    const { dry_run: dryRun, as_of: asOf = this.clock.now() } = selection;
    const end = firstUuidAt(new Date(asOf.getTime() + 1));
    let count = 0;
    for (let after: string | undefined = NIL_UUID; after;) {
      const values: unknown[] = [after, end];
      const text = `
        SELECT encode(uuid_send(id), 'hex') AS uuid FROM rejected_messages
        WHERE id > $1 AND id < $2 AND ${matching({ ...selection, status: 'open' }, values)} ORDER BY id LIMIT ${size}`;
      const rows = await this.database.read((session) => session.query<{ uuid: string }>(text, values));
      if (rows.length > 0) count += await act(rows.map(({ uuid }) => uuid));
      after = rows[size - 1]?.uuid;
    }
    return { count, as_of: dryRun ? asOf : undefined };
  }
}
