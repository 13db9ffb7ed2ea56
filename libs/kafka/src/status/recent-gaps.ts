import { readEvents } from '#event-store';
import type { Session } from '#platform';
import type { IntakeGapDetected } from '../events.js';

export type RecentGap = IntakeGapDetected['data'] & { detected_at: Date };

/** The newest gaps that were detected at or after a time, whichever process recorded them. */
export async function readRecentGaps(session: Session, since: Date, limit = 20): Promise<RecentGap[]> {
  // Gaps are rare, so taking the newest by type is quicker than narrowing all of history to the period first.
  const events = await readEvents(session, { type: 'IntakeGapDetected', order: 'desc', limit });
  return events
    .filter(({ occurredAt }) => occurredAt >= since)
    .map(({ dataText, occurredAt }) => ({
      ...(JSON.parse(dataText) as IntakeGapDetected['data']),
      detected_at: occurredAt,
    }));
}
