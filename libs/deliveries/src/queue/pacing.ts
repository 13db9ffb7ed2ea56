import { arrayOf, type Transaction } from '#platform';
import type { LaneRoute } from './find-lanes.js';

/** How far ahead a claim may book send times: longer than the poll, so that the pace never stalls. */
const HORIZON_MS = 250;

/** Evenly spaced send times for one rate-limited endpoint. */
export class Timetable {
  private readonly intervalMs: number;

  constructor(
    public nextAt: number,
    perSecond: number,
  ) {
    this.intervalMs = 1000 / perSecond;
  }

  available(now: number): number {
    return Math.max(0, Math.ceil((now + HORIZON_MS - this.nextAt) / this.intervalMs));
  }

  book(): number {
    const at = this.nextAt;
    this.nextAt += this.intervalMs;
    return at;
  }
}

/** The timetable of each of these lanes that has a limit, locked so that all processes book from the same one. */
export async function lockTimetables(
  tx: Transaction,
  routes: readonly LaneRoute[],
  now: number,
): Promise<Map<string, Timetable>> {
  const limits = new Map(routes.flatMap(({ lane, rateLimit }) => (rateLimit ? [[lane, rateLimit] as const] : [])));
  if (limits.size === 0) return new Map();
  const rows = await tx.query<{ lane: string; next_at: number }>({
    name: 'lock-timetables',
    text: `
      INSERT INTO rate_limits AS r SELECT lane, $2 FROM unnest($1::uuid[]) AS lane ORDER BY lane
      ON CONFLICT (endpoint_id) DO UPDATE SET next_at = greatest(r.next_at, excluded.next_at)
      RETURNING encode(uuid_send(endpoint_id), 'hex') AS lane, next_at`,
    values: [arrayOf('uuid', [...limits.keys()]), now],
  });
  return new Map(rows.map(({ lane, next_at }) => [lane, new Timetable(next_at, limits.get(lane) ?? 1)]));
}

export function saveTimetables(tx: Transaction, timetables: ReadonlyMap<string, Timetable>): void {
  tx.send({
    name: 'save-timetables',
    text: `
      INSERT INTO rate_limits SELECT * FROM unnest($1::uuid[], $2::float8[])
      ON CONFLICT (endpoint_id) DO UPDATE SET next_at = excluded.next_at`,
    values: [arrayOf('uuid', [...timetables.keys()]), [...timetables.values()].map((timetable) => timetable.nextAt)],
  });
}
