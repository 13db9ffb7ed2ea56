import { DELIVERY_STATUSES, LATENCY_BOUNDS_MS, STATS_COUNTERS } from '#deliveries';
import { type Database, firstUuidAt, fromUuid, NIL_UUID } from '#platform';

const ROWS_A_WINDOW = 20_000;
const WIDTH_MS = { minute: 60_000, hour: 3_600_000 } as const;
const KEY = 'account_id, grain, bucket, endpoint_id';
const END_OF_TIME = Date.UTC(9999, 0);

export type Grain = keyof typeof WIDTH_MS;

function each(sql: (counter: string) => string, separator = ', '): string {
  return STATS_COUNTERS.map(sql).join(separator);
}

const COUNTS = [
  ...DELIVERY_STATUSES.map((status) => `status = '${status}'`),
  ...LATENCY_BOUNDS_MS.map((bound, i) => {
    const above = `last_duration_ms > ${LATENCY_BOUNDS_MS[i - 1] ?? -(2 ** 31)}`;
    return bound === LATENCY_BOUNDS_MS.at(-1) ? above : `${above} AND last_duration_ms <= ${bound}`;
  }),
].map((condition) => `count(*) FILTER (WHERE ${condition})`);

/** Minutes are counted from the deliveries, and hours summed from the minutes. */
const EXPECTED: Record<Grain, string> = {
  minute: `
    SELECT account_id, 'minute', date_bin('1 minute', created_at, timestamptz 'epoch'), endpoint_id, ${COUNTS.join(', ')}
    FROM deliveries WHERE id >= $3 AND id < $4 GROUP BY 1, 3, 4`,
  hour: `
    SELECT account_id, 'hour', date_bin('1 hour', bucket, timestamptz 'epoch'), endpoint_id, ${each((c) => `sum(${c})`)}
    FROM delivery_stats WHERE grain = 'minute' AND bucket >= $1 AND bucket < $2 GROUP BY 1, 3, 4`,
};

/** What each rollup of a window lacks. One statement, so one snapshot. */
function shortfall(grain: Grain): string {
  return `
    SELECT ${KEY}, ${each((c) => `sum(${c})::int AS ${c}`)} FROM (
      ${EXPECTED[grain]} UNION ALL
      SELECT ${KEY}, ${each((c) => `-${c}::bigint`)} FROM delivery_stats
      WHERE grain = '${grain}' AND bucket >= $1 AND bucket < $2
    ) AS both_sides (${KEY}, ${each((c) => c)})
    GROUP BY ${KEY} HAVING ${each((c) => `sum(${c}) <> 0`, ' OR ')} ORDER BY ${KEY}`;
}

/**
 * The shortfall is added, not written over the row. Live writers add to a rollup what they change in the deliveries,
 * so whatever they commit meanwhile leaves the shortfall as it was. Only two rebuilds must take turns.
 */
function addShortfall(grain: Grain): string {
  return `
    INSERT INTO delivery_stats AS s (${KEY}, ${each((c) => c)}) ${shortfall(grain)}
    ON CONFLICT (${KEY}) DO UPDATE SET ${each((c) => `${c} = s.${c} + excluded.${c}`)} RETURNING ${KEY}`;
}

/** The end of a window from `start` that holds a bounded number of rows, or else a single bucket. */
async function windowEnd(database: Database, grain: Grain, start: number): Promise<number> {
  const [row] = await database.run<{ id: string | null; bucket: Date | null }>({
    text: `SELECT
      (SELECT id FROM deliveries WHERE $3 AND id >= $1 ORDER BY id OFFSET ${ROWS_A_WINDOW} LIMIT 1),
      (SELECT bucket FROM delivery_stats WHERE bucket >= $2 ORDER BY bucket OFFSET ${ROWS_A_WINDOW} LIMIT 1)`,
    values: [firstUuidAt(new Date(start)), new Date(start), grain === 'minute'],
  });
  const idTime = row?.id ? parseInt(row.id.replace('-', '').slice(0, 12), 16) : Infinity;
  const nth = Math.min(idTime, row?.bucket?.getTime() ?? Infinity, END_OF_TIME);
  return Math.max(start + WIDTH_MS[grain], nth - (nth % WIDTH_MS[grain]));
}

/** Compares `delivery_stats` with the deliveries, a window of time at a time, and gives a sentence for each difference. */
export async function* compareStats(database: Database, { repair }: { repair: boolean }): AsyncGenerator<string> {
  for (const grain of ['minute', 'hour'] as const) {
    for (let start = 0, end; start < END_OF_TIME; start = end) {
      end = await windowEnd(database, grain, start);
      const times = [new Date(start), new Date(end)];
      const values = grain === 'minute' ? [...times, ...times.map(firstUuidAt)] : times;
      const rows = await database.transaction((tx) => {
        if (repair) tx.send({ text: "SELECT pg_advisory_xact_lock(hashtext('pdfrelay-webhooks rebuild stats'))" });
        const wrong = tx.query<{ account_id: string; bucket: Date; endpoint_id: string }>(
          repair ? addShortfall(grain) : shortfall(grain),
          values,
        );
        if (repair) {
          const empty = each((c) => `${c} = 0`, ' AND ');
          tx.send({
            text: `DELETE FROM delivery_stats WHERE bucket >= $1 AND bucket < $2 AND ${empty}`,
            values: times,
          });
        }
        return wrong;
      });
      for (const { account_id, bucket, endpoint_id } of rows) {
        const endpoint = endpoint_id === NIL_UUID ? '' : ` and ${fromUuid('ep', endpoint_id)}`;
        yield `The delivery_stats row of ${account_id}${endpoint} for the ${grain} from ${new Date(bucket).toJSON()} does not add up.`;
      }
    }
  }
}
