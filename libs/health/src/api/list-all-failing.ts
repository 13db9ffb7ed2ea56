import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { countWaiting } from '#deliveries';
import { checkCursor, Database, QueryOf, toPage } from '#platform';
import type { FailingDestination, FailingDestinationPage, FailingDestinationQuery } from './failing-destination.dto.js';
import { FAILING } from './failing-rows.js';

type Row = Omit<FailingDestination, 'waiting' | 'next_attempt_at'> & { lane: string };

const SELECT_FAILING = `
  SELECT encode(uuid_send(id), 'hex') AS lane, account_id,
    CASE WHEN is_endpoint THEN 'ep_' || encode(uuid_send(id), 'hex') END AS endpoint_id,
    origin, failing_since, last_error, last_error_message, last_status_code
  FROM ${FAILING} AS f
  WHERE ($1::text IS NULL OR origin = $1) AND ($2::text IS NULL OR last_error = $2)
    AND ($3::int IS NULL OR last_status_code = $3)
    AND ($4::text IS NULL OR origin IN ('http://' || lower($4), 'https://' || lower($4)))`;

/** A place in the list: the most waiting come first, then the longest failing. */
interface Place {
  waiting: number;
  since: number;
  lane: string;
}

function comparePlaces(a: Place, b: Place): number {
  return b.waiting - a.waiting || a.since - b.since || Number(a.lane > b.lane) - Number(a.lane < b.lane);
}

function readCursor(cursor: string): Place {
  const [waiting, since, lane = ''] = checkCursor(cursor, /^\d{1,9}\.\d{1,15}\.[0-9a-f]{32}$/).split('.');
  return { waiting: Number(waiting), since: Number(since), lane };
}

export class ListAllFailing extends QueryOf<{ filter: FailingDestinationQuery }, FailingDestinationPage>() {}

@QueryHandler(ListAllFailing)
export class ListAllFailingHandler implements IQueryHandler<ListAllFailing> {
  constructor(private readonly database: Database) {}

  /** The order depends on every backlog, so each page counts them all. */
  async execute({ filter }: ListAllFailing): Promise<FailingDestinationPage> {
    const after = filter.cursor === undefined ? null : readCursor(filter.cursor);
    const { rows, counts } = await this.database.read(async (session) => {
      const rows = await session.query<Row>(SELECT_FAILING, [
        filter.origin,
        filter.error,
        filter.status_code,
        filter.host,
      ]);
      const lanes = rows.map(({ account_id, lane }) => ({ accountId: account_id, lane }));
      return { rows, counts: await countWaiting(session, lanes) };
    });
    const placed = rows
      .map(({ lane, ...row }) => ({
        row,
        lane,
        waiting: counts.get(lane)?.count ?? 0,
        since: row.failing_since.getTime(),
      }))
      .filter((place) => after === null || comparePlaces(after, place) < 0)
      .sort(comparePlaces);
    const page = toPage(placed, filter.limit, ({ waiting, since, lane }) => `${waiting}.${since}.${lane}`);
    const data = page.data.map(({ row, lane, waiting }) => ({
      ...row,
      waiting,
      next_attempt_at: counts.get(lane)?.nextAttemptAt ?? null,
    }));
    return { ...page, data };
  }
}
