import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { checkCursor, checkPeriod, Database, NIL_UUID, QueryOf, toPage, toUuid, type Session } from '#platform';
import { batchFromRow, type BatchRow } from '../store/batch-rows.js';
import { showBatch, type BatchPage, type BatchQuery } from './batch.dto.js';

/** An open batch counts as stuck once it is this old. */
const STUCK_AFTER_MS = 3_600_000;
/** Counting stops here, so that it stays cheap where producers leave many batches open. */
const MOST_COUNTED = 10_000;

const CURSOR = /^\d{1,14}_[0-9a-f]{32}$/;

const SELECT_OPEN = `
  SELECT * FROM batches
  WHERE message_id IS NULL AND (created_at, id) > ($1::timestamptz, $2::uuid)
    AND created_at >= $3::timestamptz AND created_at < $4::timestamptz AND ($5::text IS NULL OR account_id = $5)
  ORDER BY created_at, id LIMIT $6`;

/** The batches that have no `batch.completed` yet, oldest first. */
export class ListOpenBatches extends QueryOf<{ filter: BatchQuery }, BatchPage>() {}

@QueryHandler(ListOpenBatches)
export class ListOpenBatchesHandler implements IQueryHandler<ListOpenBatches> {
  constructor(private readonly database: Database) {}

  async execute({ filter }: ListOpenBatches): Promise<BatchPage> {
    checkPeriod(filter);
    const { cursor, since = '-infinity', until = 'infinity', account_id, limit } = filter;
    const [time = 0, id = NIL_UUID] = cursor === undefined ? [] : checkCursor(cursor, CURSOR).split('_');
    const values = [new Date(Number(time)), id, since, until, account_id, limit + 1];
    const rows = await this.database.read((session) => session.query<BatchRow>(SELECT_OPEN, values));
    const page = toPage(rows.map(batchFromRow), limit, (last) => `${last.createdAt.getTime()}_${toUuid(last.id)}`);
    return { ...page, data: page.data.map(showBatch) };
  }
}

export interface StuckBatchCount {
  count: number;
  /** There are more than `count`. */
  capped: boolean;
  oldestAt: Date | null;
  /** The `until` with which the list gives these batches. */
  until: Date;
}

/** How many batches are still open an hour after their first item. */
export async function countStuckBatches(session: Session, now: Date): Promise<StuckBatchCount> {
  const until = new Date(now.getTime() - STUCK_AFTER_MS);
  const [row] = await session.query<{ count: number; oldest: Date | null }>(
    `SELECT count(*)::int AS count, min(created_at) AS oldest FROM (
       SELECT created_at FROM batches WHERE message_id IS NULL AND created_at < $1
       ORDER BY created_at LIMIT ${MOST_COUNTED + 1}
     ) AS stuck`,
    [until],
  );
  const { count = 0, oldest = null } = row ?? {};
  return { count: Math.min(count, MOST_COUNTED), capped: count > MOST_COUNTED, oldestAt: oldest, until };
}
