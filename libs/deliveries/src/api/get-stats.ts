import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { requireAccount } from '#accounts';
import { checkPeriod, Clock, Database, fromUuid, NIL_UUID, QueryOf, type PeriodParams } from '#platform';
import { STATS_COLUMNS, STATS_COUNTERS } from '../stats/roll-up.js';
import { pendingMinutes } from '../stats/stats-changes.js';
import { latencyOf, outcomesOf, seriesOf, summaryOf, sumsOf, type Sums } from './stats-figures.js';
import { statsPeriod } from './stats-period.js';
import type { Stats } from './stats.dto.js';

/** The sums of one step of the series, or of one endpoint. */
type Row = Sums & ({ start: Date; endpoint_id: null } | { start: null; endpoint_id: string });

const SELECT_SUMS = `
  SELECT date_bin($2::interval, bucket, timestamptz 'epoch') AS start, endpoint_id, ${sumsOf(STATS_COUNTERS)}
  FROM (
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'minute' AND bucket >= $3 AND bucket < $4
    UNION ALL
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'hour' AND bucket >= $4 AND bucket < $5
    UNION ALL
    SELECT ${STATS_COLUMNS} FROM delivery_stats
    WHERE account_id = $1 AND grain = 'minute' AND bucket >= $5 AND bucket < $6
    UNION ALL
    SELECT * FROM ${pendingMinutes('$1')} AS pending WHERE bucket >= $3 AND bucket < $6
  ) AS rollups
  GROUP BY GROUPING SETS (1, 2)
  ORDER BY 1, 2 DESC`;

export class GetStats extends QueryOf<AccountCall & { period: PeriodParams }, Stats>() {}

@QueryHandler(GetStats)
export class GetStatsHandler implements IQueryHandler<GetStats> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, period: asked }: GetStats): Promise<Stats> {
    checkPeriod(asked);
    const period = statsPeriod(asked, this.clock.now());
    const times = [period.since, period.hoursFrom, period.hoursUntil, period.until].map((time) => new Date(time));
    const rows = await this.database.read(async (session) => {
      const sums = await session.query<Row>(SELECT_SUMS, [accountId, `1 ${period.interval}`, ...times]);
      if (sums.length === 0) await requireAccount(session, accountId);
      return sums;
    });

    const endpoints = rows.filter((row) => row.endpoint_id !== null);
    return {
      ...summaryOf(endpoints, period),
      latency_ms: latencyOf(endpoints),
      series: seriesOf(rows, period),
      endpoints: endpoints.map((row) => ({
        endpoint_id: row.endpoint_id === NIL_UUID ? null : fromUuid('ep', row.endpoint_id),
        ...outcomesOf([row]),
      })),
    };
  }
}
