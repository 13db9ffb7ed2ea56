import { streamsOf, type ArchivedStream, type Remnant } from '#event-store';
import { bulk, toUuid, type Transaction } from '#platform';
import { nextDue, type Delivery, type DeliveryStatus } from '../domain/delivery.js';
import type { DeliveryFact } from '../domain/events.js';
import { evolve } from '../domain/evolve.js';
import { countAttempt, minuteOf, type AttemptCounter } from '../stats/count-attempt.js';
import { byMinute, LATENCY_BOUNDS_MS } from '../stats/roll-up.js';
import { StatsChanges, type StatsChange } from '../stats/stats-changes.js';
import { NO_ENDPOINT } from '../store/delivery-rows.js';

const UNPACKED = `archived_stats, unnest(account_ids, endpoint_ids, counters, durations_ms, weights)
  AS change (account_id, endpoint_id, counter, last_duration_ms, weight)`;

/** What archived deliveries add to the minutes from one time up to another, both SQL, as rows of minute rollups. */
export function archivedMinutes(since: string, until: string): string {
  const counted = `SELECT change.*, minute AS counted_at FROM ${UNPACKED} WHERE minute >= ${since} AND minute < ${until}`;
  return `(${byMinute(`(${counted}) AS counted`)})`;
}

const insertArchived = bulk(
  'insert-archived-stats',
  {
    segment: 'int',
    minutes: 'timestamptz',
    account_ids: 'text',
    endpoint_ids: 'uuid',
    counters: 'text',
    durations_ms: 'int',
    weights: 'int',
  },
  ({ rows }) => `
    INSERT INTO archived_stats (segment, minute, account_ids, endpoint_ids, counters, durations_ms, weights)
    SELECT segment, minutes, array_agg(account_ids), array_agg(endpoint_ids), array_agg(counters),
      array_agg(durations_ms), array_agg(weights)
    FROM ${rows} GROUP BY segment, minutes`,
);

/** Statistics keep only a duration's place in the histogram, and fewer distinct values take less room. */
function roundedUp(durationMs: number | null): number | null {
  return durationMs === null ? null : (LATENCY_BOUNDS_MS.find((bound) => durationMs <= bound) ?? 2 ** 31 - 1);
}

class SumsBySegment {
  private readonly sums = new Map<number, StatsChanges>();
  /** Deliveries that still have an attempt coming, and so must not leave. */
  readonly due: string[] = [];

  constructor(streams: readonly ArchivedStream[]) {
    for (const { name, segment, events } of streamsOf<DeliveryFact>('dlv', streams)) {
      const delivery = events.reduce<Delivery | null>(evolve, null);
      if (!delivery) throw new Error(`the events of ${name} are of an unknown type`);
      if (nextDue(delivery)) this.due.push(name);
      if (delivery.uncounted) continue;
      const [sums, { accountId, status, createdAt, lastDurationMs }] = [this.of(segment), delivery];
      const endpoint = toUuid(delivery.endpointId ?? NO_ENDPOINT);
      sums.add(accountId, endpoint, minuteOf(createdAt.getTime()), status, roundedUp(lastDurationMs), 1);
      for (const attempt of events.map(countAttempt)) {
        if (attempt) sums.add(accountId, endpoint, attempt.minute, attempt.counter, null, 1);
      }
    }
  }

  of(segment: number): StatsChanges {
    const sums = this.sums.get(segment) ?? new StatsChanges();
    this.sums.set(segment, sums);
    return sums;
  }

  rows(): (StatsChange & { segment: number })[] {
    return [...this.sums].flatMap(([segment, sums]) => sums.rows().map((row) => ({ ...row, segment })));
  }
}

interface StoredChange {
  segment: number;
  minute: Date;
  account_id: string;
  endpoint_id: string;
  counter: DeliveryStatus | AttemptCounter;
  last_duration_ms: number | null;
  weight: number;
}

function insert(tx: Transaction, rows: (StatsChange & { segment: number })[]): void {
  if (rows.length > 0) tx.send(insertArchived(rows));
}

/** With these rows, the rollups can be compared with live and archived deliveries in one snapshot. */
export const archivedStats: Remnant = {
  keep(tx, streams) {
    const sums = new SumsBySegment(streams);
    if (sums.due[0])
      throw new Error(`${sums.due[0]} is due, though its row says otherwise: run "pdfrelay-webhooks rebuild"`);
    insert(tx, sums.rows());
  },

  async compare({ tx }, { from, to }, streams, comparison) {
    const sums = new SumsBySegment(streams);
    comparison.unreadable.push(...sums.due.map((id) => `The events of ${id} were deleted while it was still due.`));
    const expected = sums.rows();
    const stored = await tx.query<StoredChange>(
      `SELECT segment, minute, change.* FROM ${UNPACKED} WHERE segment BETWEEN $1 AND $2`,
      [from, to],
    );
    for (const { segment, minute, account_id, endpoint_id, counter, last_duration_ms, weight } of stored) {
      const endpoint = endpoint_id.replaceAll('-', '');
      sums.of(segment).add(account_id, endpoint, minute.getTime(), counter, last_duration_ms, -weight);
    }
    const wrong = new Set(sums.rows().map(({ segment }) => segment));
    if (wrong.size === 0) return;
    comparison.drift.push(...[...wrong].map((segment) => `The archived_stats of segment ${segment} do not add up.`));
    comparison.repairs.push(() => {
      tx.send({ text: 'DELETE FROM archived_stats WHERE segment BETWEEN $1 AND $2', values: [from, to] });
      insert(tx, expected);
    });
  },
};
