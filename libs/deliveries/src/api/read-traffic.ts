import { ALERTS_ACCOUNT } from '#accounts';
import type { Session } from '#platform';
import { TOTAL_COUNTERS } from '../stats/roll-up.js';
import { pendingMinutes } from '../stats/stats-changes.js';
import { seriesOf, summaryOf, sumsOf, type Totals } from './stats-figures.js';
import { statsPeriod } from './stats-period.js';
import type { Traffic } from './stats.dto.js';

const COLUMNS = `bucket, ${TOTAL_COUNTERS.join(', ')}`;

const SELECT_STEPS = `
  SELECT date_bin($1::interval, bucket, timestamptz 'epoch') AS start, ${sumsOf(TOTAL_COUNTERS)}
  FROM (
    SELECT ${COLUMNS} FROM total_stats WHERE grain = 'minute' AND bucket >= $2 AND bucket < $3
    UNION ALL
    SELECT ${COLUMNS} FROM total_stats WHERE grain = 'hour' AND bucket >= $3 AND bucket < $4
    UNION ALL
    SELECT ${COLUMNS} FROM total_stats WHERE grain = 'minute' AND bucket >= $4 AND bucket < $5
    UNION ALL
    SELECT ${COLUMNS} FROM ${pendingMinutes()} AS pending
    WHERE bucket >= $2 AND bucket < $5 AND account_id <> '${ALERTS_ACCOUNT}'
  ) AS totals
  GROUP BY 1 ORDER BY 1`;

/** The sum of all accounts' statistics up to now. It reads a row for each hour or minute, however many accounts there are. */
export async function readTraffic(session: Session, since: Date | undefined, now: Date): Promise<Traffic> {
  const period = statsPeriod({ since }, now);
  const times = [period.since, period.hoursFrom, period.hoursUntil, period.until].map((time) => new Date(time));
  const steps = await session.query<Totals & { start: Date }>(SELECT_STEPS, [`1 ${period.interval}`, ...times]);
  return { ...summaryOf(steps, period), series: seriesOf(steps, period) };
}
