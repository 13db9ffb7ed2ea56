import { ENDPOINTS } from '#accounts';
import { oldestRetrying } from '#deliveries';
import { lastPosition } from '#event-store';
import { isId, toUuid, type Session } from '#platform';
import { foldRange, type HealthById } from './projection/fold-health.js';
import { startOfOutage, WELL } from './projection/health.js';
import {
  HEALTH_COLUMNS,
  HEALTH_CURSOR,
  IS_INCOMPLETE,
  storedHealth,
  type StoredRow,
} from './projection/health-rows.js';
import { EVENTS_PER_STEP } from './projection/read-signals.js';

/** One statement, so that the row is the one that belongs to that position. An incomplete row is of no use here. */
const READ_ENDPOINT = `
  SELECT ${HEALTH_COLUMNS}, e.account_id AS owner, h.id IS NOT NULL AS stored,
    CASE WHEN ${IS_INCOMPLETE} THEN 0 ELSE ${HEALTH_CURSOR.position} END AS position
  FROM ${ENDPOINTS} AS e LEFT JOIN destination_health AS h ON h.id = e.id AND NOT ${IS_INCOMPLETE}
  WHERE e.id = $1`;

/**
 * From when on an endpoint may have missed messages; null if nothing speaks of an outage.
 *
 * That is the outage that lasts, or that still has retries waiting, or else the last one in which a delivery ran out
 * of retries or the endpoint was disabled. Enabling it, a new URL and later successes change nothing. The time is no
 * later than the request of the first delivery that was held up, which precedes the first failed attempt.
 */
export async function outageStart(session: Session, endpointId: string): Promise<Date | null> {
  if (!isId('ep', endpointId)) return null;
  const id = toUuid(endpointId);
  const [row] = await session.query<StoredRow & { owner: string; stored: boolean; position: string }>(READ_ENDPOINT, [
    id,
  ]);
  if (!row) return null;
  const states: HealthById = new Map(row.stored ? [[id, storedHealth(row)]] : []);
  // The follower is a moment behind, and the caller may have changed the endpoint just now.
  const last = await lastPosition(session);
  for (let after = Number(row.position); after < last; after += EVENTS_PER_STEP) {
    await foldRange(session, states, { after, upTo: Math.min(last, after + EVENTS_PER_STEP), accountIds: [row.owner] });
  }
  return startOfOutage(states.get(id)?.health ?? WELL, await oldestRetrying(session, row.owner, endpointId));
}
