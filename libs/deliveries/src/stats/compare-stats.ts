import { type Database, firstUuidAt, fromUuid, toUuid } from '#platform';
import { archivedMinutes } from '../archive/archived-stats.js';
import { DELIVERIES, DELIVERY_TABLES, NO_ENDPOINT } from '../store/delivery-rows.js';
import { compareTotals } from './compare-totals.js';
import { compareAttempts } from './recount-attempts.js';
import {
  addToRollups,
  byHour,
  byMinute,
  DELIVERY_COUNTERS,
  eachCounter as each,
  END_OF_TIME,
  STATS_COLUMNS,
  STATS_COUNTERS,
  STATS_KEY as KEY,
} from './roll-up.js';
import { pendingMinutes, ROLLUPS_LOCK } from './stats-changes.js';

const ROWS_A_WINDOW = 20_000;
const WIDTH_MS = { minute: 60_000, hour: 3_600_000 } as const;
const IN_WINDOW = 'bucket >= $1 AND bucket < $2';

export type Grain = keyof typeof WIDTH_MS;

/** Takes the rows of a FROM item away, in a sum. */
function less(rollups: string): string {
  return `UNION ALL SELECT ${KEY}, ${each((c) => `-${c}::bigint`)} FROM ${rollups}`;
}

/** Minutes are counted from the deliveries, archived ones too, less the changes yet to be added; hours from the minutes. */
const EXPECTED: Record<Grain, string> = {
  minute: `
    ${byMinute(`(
      SELECT *, to_timestamp((id_order(id) >> 16) / 1000) AS counted_at, status AS counter, 1 AS weight
      FROM ${DELIVERIES} AS d WHERE id >= $3 AND id < $4 AND uncounted IS NULL
    ) AS counted`)}
    UNION ALL SELECT * FROM ${archivedMinutes('$1', '$2')} AS archived
    ${less(`${pendingMinutes()} AS pending WHERE ${IN_WINDOW}`)}`,
  hour: byHour(`delivery_stats WHERE grain = 'minute' AND ${IN_WINDOW}`),
};

/** The attempts of a minute cannot be told from the deliveries' rows: `compareAttempts` checks them. */
const COMPARED: Record<Grain, readonly string[]> = { minute: DELIVERY_COUNTERS, hour: STATS_COUNTERS };

/**
 * What each rollup of a window lacks. It is one statement, so one snapshot. Repairing adds this to the rollups, and
 * live writers note the same change that they make to the deliveries, so what they commit meanwhile does not spoil it.
 */
function shortfall(grain: Grain): string {
  const lack = (counter: string): string => (COMPARED[grain].includes(counter) ? `sum(${counter})::int` : '0');
  return `
    SELECT ${KEY}, ${each((c) => `${lack(c)} AS ${c}`)} FROM (
      ${EXPECTED[grain]} ${less(`delivery_stats WHERE grain = '${grain}' AND ${IN_WINDOW}`)}
    ) AS both_sides (${STATS_COLUMNS})
    GROUP BY ${KEY} HAVING ${each((c) => `${lack(c)} <> 0`, ' OR ')} ORDER BY ${KEY}`;
}

const NTH_ID = DELIVERY_TABLES.map(
  (table) => `(SELECT id FROM ${table} WHERE $3 AND id >= $1 ORDER BY id OFFSET ${ROWS_A_WINDOW} LIMIT 1)`,
);

/** The end of a window from `start` that holds a bounded number of rows, or else a single bucket. */
async function windowEnd(database: Database, grain: Grain, start: number): Promise<number> {
  const [row] = await database.run<{ id: string | null; bucket: Date | null }>({
    text: `SELECT
      least(${NTH_ID.join()}) AS id,
      (SELECT bucket FROM delivery_stats WHERE bucket >= $2 ORDER BY bucket OFFSET ${ROWS_A_WINDOW} LIMIT 1)`,
    values: [firstUuidAt(new Date(start)), new Date(start), grain === 'minute'],
  });
  const idTime = row?.id ? parseInt(row.id.replace('-', '').slice(0, 12), 16) : Infinity;
  const nth = Math.min(idTime, row?.bucket?.getTime() ?? Infinity, END_OF_TIME);
  return Math.max(start + WIDTH_MS[grain], nth - (nth % WIDTH_MS[grain]));
}

function finding(accountId: string, endpointId: string, grain: Grain, bucket: Date, what: string): string {
  const endpoint = toUuid(endpointId) === NO_ENDPOINT ? '' : ` and ${endpointId}`;
  return `The delivery_stats row of ${accountId}${endpoint} for the ${grain} from ${bucket.toJSON()} ${what}.`;
}

/** Compares `delivery_stats` with the attempts and deliveries, a window of time at a time, and gives a sentence for each difference. */
export async function* compareStats(database: Database, { repair }: { repair: boolean }): AsyncGenerator<string> {
  for await (const shortfall of compareAttempts(database, repair)) {
    yield* new Set(
      shortfall.map(({ account_ids, endpoint_ids, minutes }) =>
        finding(account_ids, endpoint_ids, 'minute', minutes, 'miscounts attempts'),
      ),
    );
  }
  for (const grain of ['minute', 'hour'] as const) {
    for (let start = 0, end; start < END_OF_TIME; start = end) {
      end = await windowEnd(database, grain, start);
      const times = [new Date(start), new Date(end)];
      const values = grain === 'minute' ? [...times, ...times.map(firstUuidAt)] : times;
      const rows = await database.transaction((tx) => {
        if (repair) tx.send({ text: `SELECT pg_advisory_xact_lock(${ROLLUPS_LOCK})` });
        const wrong = tx.query<{ account_id: string; bucket: Date; endpoint_id: string }>(
          repair ? `${addToRollups(shortfall(grain))} RETURNING ${KEY}` : shortfall(grain),
          values,
        );
        if (repair) {
          const empty = each((c) => `${c} = 0`, ' AND ');
          tx.send({
            text: `DELETE FROM delivery_stats WHERE ${IN_WINDOW} AND ${empty}`,
            values: times,
          });
        }
        return wrong;
      });
      for (const { account_id, bucket, endpoint_id } of rows) {
        yield finding(account_id, fromUuid('ep', endpoint_id), grain, new Date(bucket), 'does not add up');
      }
      // By now the accounts' minutes and hours of this window are both right.
      if (grain === 'hour') yield* await compareTotals(database, times, repair);
    }
  }
}
