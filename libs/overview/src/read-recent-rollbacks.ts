import { readRollbacks } from '#event-store';
import type { Session } from '#platform';
import type { RecordedRollback } from './rollback.dto.js';

/** A rollback leaves work for people, so it stays in view whatever the period. */
const SHOWN_FOR_MS = 7 * 24 * 3_600_000;

export async function readRecentRollbacks(session: Session, since: Date, now: Date): Promise<RecordedRollback[]> {
  const from = Math.min(since.getTime(), now.getTime() - SHOWN_FOR_MS);
  return (await readRollbacks(session))
    .filter(({ detectedAt }) => detectedAt.getTime() >= from)
    .reverse()
    .map((rollback) => ({
      id: rollback.id,
      detected_at: rollback.detectedAt,
      publish_again_since: rollback.publishAgainSince,
      last_position: rollback.lastPosition,
      offsets: rollback.offsets,
      paused_accounts: rollback.pausedAccounts,
    }));
}
