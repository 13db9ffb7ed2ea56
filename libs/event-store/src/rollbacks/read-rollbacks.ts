import type { Session } from '#platform';
import { readEvents } from '../read-events.js';
import type { FirstRollbackFacts, RollbackFacts } from './events.js';
import { beginRollback, evolveRollback, type Rollback } from './rollback.js';

/** Oldest first. Their streams never leave for the archive. */
export async function readRollbacks(session: Session): Promise<Rollback[]> {
  const firsts = await readEvents(session, { type: 'HistoryRolledBack' });
  if (firsts.length === 0) return [];
  const added = await readEvents(session, { type: 'RollbackFactsAdded' });
  return firsts.map((first) => {
    const { database } = JSON.parse(first.dataText) as FirstRollbackFacts;
    return [first, ...added.filter(({ stream }) => stream === first.stream)]
      .map(({ dataText }) => JSON.parse(dataText) as RollbackFacts)
      .reduce(evolveRollback, beginRollback(first.stream, database, first.occurredAt));
  });
}
