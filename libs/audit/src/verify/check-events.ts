import type { Database } from '#platform';
import type { TreeState } from '../checkpoint/stored-checkpoint.js';
import { eventsAre, type Findings } from '../findings.js';
import { hashEvents } from '../tree/hash-events.js';
import { leafSpan } from '../tree/spans.js';
import { loadTiles } from '../tree/stored-tiles.js';
import { storedHash } from './check-tiles.js';

const EVENTS_A_PAGE = 4096;

/** Positions must count 1, 2, 3 … up to the counter, and each event that the checkpoint covers must match its leaf. */
export async function checkEvents(
  database: Database,
  { checkpoint, lastPosition }: TreeState,
  findings: Findings,
  onProgress: (position: number) => void,
): Promise<void> {
  const end = Math.max(checkpoint.size, lastPosition);
  let previous = 0;
  for (;;) {
    const { events, tiles } = await database.transaction(async (session) => {
      const events = await hashEvents(session, previous, end, EVENTS_A_PAGE);
      const leaves = events.map(({ position }) => leafSpan(position));
      return { events, tiles: await loadTiles(session, leaves) };
    });
    for (const { position, hash } of events) {
      if (position > previous + 1) findings.add(`History has a gap: ${eventsAre(previous + 1, position - 1)} missing.`);
      previous = position;
      // A leaf that the tree lacks is reported with the tiles.
      const stored = position <= checkpoint.size && storedHash(tiles, leafSpan(position));
      if (stored && !stored.equals(hash)) findings.add(`Event ${position} was changed or replaced.`);
    }
    onProgress(previous);
    if (events.length < EVENTS_A_PAGE) break;
  }
  if (previous < end) findings.add(`History was cut: ${eventsAre(previous + 1, end)} missing.`);
  if (lastPosition < checkpoint.size) {
    findings.add(`The checkpoint covers ${checkpoint.size} events, but the counter was set back to ${lastPosition}.`);
  }

  const strays = await database.read((session) =>
    session.query<{ position: string }>(
      `(SELECT position FROM events WHERE position < 1 ORDER BY position LIMIT 10) UNION ALL
       (SELECT position FROM events WHERE position > (SELECT position FROM event_counter) ORDER BY position LIMIT 10)`,
    ),
  );
  for (const { position } of strays)
    findings.add(`Event ${position} was inserted: the service never gave out that position.`);
}
