import { eventJson, readEvents } from '#event-store';
import type { Database } from '#platform';

/**
 * The newest gap in history, whichever process recorded it. A counter alone would miss one whose process ended before
 * the next scrape, or never heard the answer to its commit.
 */
export async function lastGap(database: Database): Promise<{ reason: string; at: Date } | null> {
  const filter = { type: 'IntakeGapDetected', order: 'desc', limit: 1 } as const;
  const [event] = await database.transaction((tx) => readEvents(tx, filter));
  return event ? { reason: String(eventJson(event).data.reason), at: event.occurredAt } : null;
}
