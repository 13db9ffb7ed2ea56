import { readEvents, type StoredEvent } from '#event-store';
import { arrayOf, fromUuid, isId, type Session } from '#platform';
import { archivedMinutes } from '../archive/archived-stats.js';
import type { DeliveryFact } from '../domain/events.js';
import { DELIVERIES } from '../store/delivery-rows.js';
import { ATTEMPT_COUNTERS, countAttempt, LONGEST_RECORDING_DELAY_MS, type AttemptCounter } from './count-attempt.js';
import { STATS_COLUMNS } from './roll-up.js';
import { pendingMinutes, StatsChanges } from './stats-changes.js';

const EVENTS_A_PAGE = 5000;

/** Whole minutes, in milliseconds since 1970. */
export interface Window {
  start: number;
  end: number;
}

type StoredMinute = Record<AttemptCounter, number> & { account_id: string; endpoint_id: string; bucket: Date };

/** What the rollups count beyond the attempts of archived deliveries, whose events are not here to be counted. */
const SELECT_STORED = `
  SELECT account_id, endpoint_id, bucket, ${ATTEMPT_COUNTERS.map((counter) => `(sign * ${counter})::int AS ${counter}`).join(', ')}
  FROM (
    SELECT 1 AS sign, ${STATS_COLUMNS} FROM delivery_stats WHERE grain = 'minute'
    UNION ALL SELECT 1, * FROM ${pendingMinutes()} AS pending
    UNION ALL SELECT -1, * FROM ${archivedMinutes('$1', '$2')} AS archived
  ) AS minutes
  WHERE bucket >= $1 AND bucket < $2 AND (${ATTEMPT_COUNTERS.map((counter) => `${counter} <> 0`).join(' OR ')})`;

/** A forged event can hold anything. It counts for nothing here; the check of the events themselves reports it. */
function countStored({ type, occurredAt, dataText }: StoredEvent): ReturnType<typeof countAttempt> {
  try {
    const fact = { type, data: JSON.parse(dataText) as unknown } as DeliveryFact;
    return countAttempt({ ...fact, occurredAt });
  } catch {
    return null;
  }
}

/** An attempt's event does not name the endpoint; its delivery's row does. */
async function addPage(session: Session, events: StoredEvent[], window: Window, sums: StatsChanges): Promise<void> {
  const attempts = events.flatMap((event) => {
    const counted = isId('dlv', event.stream) && countStored(event);
    return counted && counted.minute >= window.start && counted.minute < window.end
      ? { ...counted, id: event.stream }
      : [];
  });
  if (attempts.length === 0) return;
  const ids = attempts.map(({ id }) => id);
  const rows = await session.query<{ id: string; account_id: string; endpoint_id: string }>(
    `SELECT id, account_id, endpoint_id FROM ${DELIVERIES} AS d WHERE id = ANY($1::uuid[]) AND uncounted IS NULL`,
    [arrayOf('uuid', ids)],
  );
  const deliveries = new Map(rows.map((row) => [fromUuid('dlv', row.id), row]));
  for (const { id, counter, minute } of attempts) {
    const delivery = deliveries.get(id);
    if (delivery) sums.add(delivery.account_id, fromUuid('ep', delivery.endpoint_id), minute, counter, null, 1);
  }
}

/** What the attempt counters of a window lack, going by the events. The session must keep to one snapshot. */
export async function attemptShortfall(session: Session, window: Window): Promise<StatsChanges> {
  const sums = new StatsChanges();
  const recorded = { since: new Date(window.start), until: new Date(window.end + LONGEST_RECORDING_DELAY_MS) };
  for (const type of ['AttemptSucceeded', 'AttemptFailed']) {
    for (let after: number | undefined; ;) {
      const events = await readEvents(session, { ...recorded, type, after, limit: EVENTS_A_PAGE });
      await addPage(session, events, window, sums);
      if (events.length < EVENTS_A_PAGE) break;
      after = events.at(-1)?.position;
    }
  }
  for (const row of await session.query<StoredMinute>(SELECT_STORED, [recorded.since, new Date(window.end)])) {
    for (const counter of ATTEMPT_COUNTERS) {
      sums.add(row.account_id, fromUuid('ep', row.endpoint_id), row.bucket.getTime(), counter, null, -row[counter]);
    }
  }
  return sums;
}
