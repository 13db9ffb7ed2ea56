import { ALERTS_ACCOUNT } from '#accounts';
import type { Append } from '#event-store';
import { bulk, type Database } from '#platform';
import type { Delivery, DeliveryStatus } from '../domain/delivery.js';
import type { DeliveryEvent } from '../domain/events.js';
import { NO_ENDPOINT } from '../store/delivery-rows.js';
import { countAttempt, minuteOf, type AttemptCounter } from './count-attempt.js';
import { addToRollups, addToTotals, byHour, byMinute, TOTAL_COUNTERS } from './roll-up.js';

const TRANSACTIONS_AT_ONCE = 500;

export interface DeliveryChange {
  before: Delivery | null;
  after: Delivery;
  /** What led from the one to the other. A new delivery needs none. */
  events?: readonly DeliveryEvent[];
}

/** A transaction of this process left changes to be added to the rollups. */
export class StatsChanged {}

/** One element of each array in a row of `stats_changes`. */
export interface StatsChange {
  account_ids: string;
  endpoint_ids: string;
  minutes: Date;
  counters: string;
  durations_ms: number | null;
  weights: number;
}

export const insertChanges = bulk(
  'insert-stats-changes',
  {
    account_ids: 'text',
    endpoint_ids: 'uuid',
    minutes: 'timestamptz',
    counters: 'text',
    durations_ms: 'int',
    weights: 'int',
  },
  ({ names }) => `INSERT INTO stats_changes (${names}) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id::float8`,
);

/** Sums up changes to the counters. */
export class StatsChanges {
  private readonly sums = new Map<string, StatsChange>();

  add(
    accountId: string,
    endpointId: string,
    minute: number,
    counter: DeliveryStatus | AttemptCounter,
    durationMs: number | null,
    weight: number,
  ): void {
    const key = `${accountId} ${endpointId} ${minute} ${counter} ${durationMs}`;
    const sum = this.sums.get(key);
    if (sum) sum.weights += weight;
    else {
      this.sums.set(key, {
        account_ids: accountId,
        endpoint_ids: endpointId,
        minutes: new Date(minute),
        counters: counter,
        durations_ms: durationMs,
        weights: weight,
      });
    }
  }

  /** Those that do not cancel out. */
  rows(): StatsChange[] {
    return [...this.sums.values()].filter(({ weights }) => weights !== 0);
  }
}

/**
 * Notes that each delivery now counts as `after` and no longer as `before`, and the attempts that ended. That is one
 * new row for the transaction, where changing the rollups themselves would update, and lock, two for each endpoint.
 */
export function projectStats(tx: Append, changes: readonly DeliveryChange[]): void {
  const sums = new StatsChanges();
  for (const { before, after, events = [] } of changes) {
    if (after.uncounted) continue;
    const { accountId } = after;
    const endpointId = after.endpointId ?? NO_ENDPOINT;
    const created = minuteOf(after.createdAt.getTime());
    if (before) sums.add(accountId, endpointId, created, before.status, before.lastDurationMs, -1);
    sums.add(accountId, endpointId, created, after.status, after.lastDurationMs, 1);
    for (const event of events) {
      const attempt = countAttempt(event);
      if (attempt) sums.add(accountId, endpointId, attempt.minute, attempt.counter, null, 1);
    }
  }
  const rows = sums.rows();
  if (rows.length === 0) return;
  tx.send(insertChanges(rows));
  tx.announce(new StatsChanged());
}

/** The changes in rows of `stats_changes`, as a FROM item that `byMinute` takes. */
function unpacked(rows: string): string {
  return `${rows}, unnest(account_ids, endpoint_ids, minutes, counters, durations_ms, weights)
    AS change (account_id, endpoint_id, counted_at, counter, last_duration_ms, weight)`;
}

/** What the minute rollups do not hold yet. A reader that adds these in the same statement gets exact figures. */
export function pendingMinutes(accountId?: string): string {
  const ofAccount = accountId ? `WHERE ${accountId} = ANY(account_ids) AND account_id = ${accountId}` : '';
  return `(${byMinute(`${unpacked('stats_changes')} ${ofAccount}`)})`;
}

/** Whoever writes to `delivery_stats` holds this lock, so they need no order among its rows. */
export const ROLLUPS_LOCK = "hashtext('pdfrelay-webhooks rollups')";

const ROLL_UP = `
  WITH taken AS (
    DELETE FROM stats_changes
    WHERE id = ANY(ARRAY(SELECT id FROM stats_changes WHERE id > $1 ORDER BY id LIMIT ${TRANSACTIONS_AT_ONCE}))
    RETURNING *
  ), by_minute AS (${byMinute(unpacked('taken'))}),
  changes AS (TABLE by_minute UNION ALL ${byHour('by_minute')}),
  added AS (${addToRollups('TABLE changes')}),
  totalled AS (${addToTotals(`
    SELECT grain, bucket, ${TOTAL_COUNTERS.map((counter) => `sum(${counter})`).join(', ')}
    FROM changes WHERE account_id <> '${ALERTS_ACCOUNT}' GROUP BY grain, bucket`)})
  SELECT count(*) >= ${TRANSACTIONS_AT_ONCE} AS more, coalesce(max(id), $1)::float8 AS last FROM taken`;

/** Moves the oldest changes after that id into the rollups. Gives the last id that it took. */
export async function rollUpChanges(database: Database, after: number): Promise<{ more: boolean; last: number }> {
  const { rows } = await database.transaction((tx) => {
    tx.send({ name: 'lock-rollups', text: `SELECT pg_advisory_xact_lock(${ROLLUPS_LOCK})` });
    return { rows: tx.query<{ more: boolean; last: number }>({ name: 'roll-up', text: ROLL_UP, values: [after] }) };
  });
  return (await rows)[0] ?? { more: false, last: after };
}
