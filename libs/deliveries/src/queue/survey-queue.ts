import { ENDPOINTS } from '#accounts';
import type { Database } from '#platform';
import { ANY_LINE } from '../order/tend-lines.js';
import { READY_SINCE, WAITING_UNTIL } from './open-state.js';

/** Deliveries that wait in their lanes, retries whose time has come, and leases that have run out. */
type Work = 'ready' | 'retries' | 'leases';

/** Work that fell due before these times is passed over. */
export type SurveyStart = Record<Work, Date>;

export interface QueueSurvey {
  now: Date;
  /** When the oldest work of each kind fell due; null if there is none. */
  oldest: Record<Work, Date | null>;
  backlogsToCancel: boolean;
  /** Some endpoint has deliveries in line. */
  anyLine: boolean;
}

const SURVEY = `
  SELECT now(),
    (SELECT min(${READY_SINCE}) FROM open_deliveries WHERE ${READY_SINCE} >= $1 AND lease_token IS NULL) AS ready,
    (SELECT min(${WAITING_UNTIL}) FROM open_deliveries WHERE ${WAITING_UNTIL} BETWEEN $2 AND now()) AS retries,
    (SELECT min(expires_at) FROM claims WHERE expires_at >= $3 AND expires_at <= now()) AS leases,
    EXISTS (SELECT FROM ${ENDPOINTS} AS e WHERE cancelling_backlog) AS "backlogsToCancel",
    ${ANY_LINE} AS "anyLine"`;

/** What the sweep has to do, in the one statement that an idle process runs. */
export async function surveyQueue(database: Database, start: SurveyStart): Promise<QueueSurvey | undefined> {
  const values = [start.ready, start.retries, start.leases];
  type Row = Omit<QueueSurvey, 'oldest'> & QueueSurvey['oldest'];
  const [row] = await database.run<Row>({ name: 'survey-queue', text: SURVEY, values });
  return row && { now: row.now, oldest: row, backlogsToCancel: row.backlogsToCancel, anyLine: row.anyLine };
}
