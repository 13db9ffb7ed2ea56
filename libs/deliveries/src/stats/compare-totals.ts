import { ALERTS_ACCOUNT } from '#accounts';
import type { Database } from '#platform';
import { addToTotals, TOTAL_COUNTERS } from './roll-up.js';
import { ROLLUPS_LOCK } from './stats-changes.js';

const IN_WINDOW = 'bucket >= $1 AND bucket < $2';
const COLUMNS = `grain, bucket, ${TOTAL_COUNTERS.join(', ')}`;

function each(sql: (counter: string) => string, separator: string = ', '): string {
  return TOTAL_COUNTERS.map(sql).join(separator);
}

const SHORTFALL = `
  SELECT grain, bucket, ${each((counter) => `sum(${counter})`)} FROM (
    SELECT ${COLUMNS} FROM delivery_stats WHERE ${IN_WINDOW} AND account_id <> '${ALERTS_ACCOUNT}'
    UNION ALL SELECT grain, bucket, ${each((counter) => `-${counter}`)} FROM total_stats
    WHERE grain IN ('minute', 'hour') AND ${IN_WINDOW}
  ) AS both_sides
  GROUP BY grain, bucket HAVING ${each((counter) => `sum(${counter}) <> 0`, ' OR ')} ORDER BY grain, bucket`;

const REPAIR = `${addToTotals(SHORTFALL)} RETURNING grain, bucket`;

/** Compares a window of `total_stats` with the accounts' rollups, and gives a sentence for each difference. */
export async function compareTotals(database: Database, window: Date[], repair: boolean): Promise<string[]> {
  const rows = await database.transaction((tx) => {
    if (repair) tx.send({ text: `SELECT pg_advisory_xact_lock(${ROLLUPS_LOCK})` });
    return tx.query<{ grain: string; bucket: Date }>(repair ? REPAIR : SHORTFALL, window);
  });
  return rows.map(
    ({ grain, bucket }) => `The total_stats row for the ${grain} from ${bucket.toJSON()} does not add up.`,
  );
}
