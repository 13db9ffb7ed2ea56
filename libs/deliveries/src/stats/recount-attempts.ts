import { readEvents } from '#event-store';
import type { Database, Session } from '#platform';
import { attemptShortfall } from './attempt-shortfall.js';
import { MINUTE_MS, minuteOf } from './count-attempt.js';
import { hasLostEvents } from './has-lost-events.js';
import { END_OF_TIME } from './roll-up.js';
import { insertChanges, rollUpChanges, type StatsChange } from './stats-changes.js';

const EVENTS_A_WINDOW = 20_000;
const ONE_SNAPSHOT = { text: 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ' };

/** Archived periods have few events, so their windows are bounded by these rows. */
const NTH_ARCHIVED = `SELECT minute FROM archived_stats WHERE minute < $1 ORDER BY minute DESC OFFSET 50 LIMIT 1`;

/** The start of a window up to `end` that holds a bounded number of events, or else a single minute. */
async function windowStart(session: Session, end: number): Promise<number> {
  const [last] = await readEvents(session, { until: new Date(end), order: 'desc', limit: 1 });
  const [nth] = last
    ? await readEvents(session, { before: last.position - EVENTS_A_WINDOW, order: 'desc', limit: 1 })
    : [];
  const [archived] = await session.query<{ minute: Date }>(NTH_ARCHIVED, [new Date(end)]);
  const start = Math.max(nth?.occurredAt.getTime() ?? 0, archived?.minute.getTime() ?? 0);
  return Math.max(0, Math.min(end - MINUTE_MS, minuteOf(start)));
}

interface Recount {
  start: number;
  shortfall: StatsChange[];
  /** The row of `stats_changes` that makes up for the shortfall. */
  changeId?: number;
}

/**
 * Live writers note an attempt in the transaction that appends its event, so within one snapshot the shortfall is
 * exact, and it stays right whatever they commit meanwhile. Only two repairs at once could spoil it, by both adding it.
 */
export async function recountWindow(session: Session, end: number, repair: boolean): Promise<Recount> {
  const start = await windowStart(session, end);
  let shortfall = (await attemptShortfall(session, { start, end })).rows();
  if (!repair) return { start, shortfall };
  // An attempt whose event is lost still happened, so a forced rebuild of a damaged history takes nothing away.
  const period = { since: new Date(start), until: new Date(end) };
  if (shortfall.some(({ weights }) => weights < 0) && (await hasLostEvents(session, period))) {
    shortfall = shortfall.filter(({ weights }) => weights > 0);
  }
  const [change] = shortfall.length === 0 ? [] : await session.query<{ id: number }>(insertChanges(shortfall));
  return { start, shortfall, changeId: change?.id };
}

/** Compares the attempt counters with the events, newest window first, and gives the differences of each window. */
export async function* compareAttempts(database: Database, repair: boolean): AsyncGenerator<StatsChange[]> {
  for (let end = END_OF_TIME; end > 0;) {
    const { start, shortfall, changeId } = await database.transaction((tx) => {
      tx.send(ONE_SNAPSHOT);
      // Unlike a row lock, this is granted before the snapshot is taken: a second repair waits and sees the first.
      // Live writers do not wait for it.
      if (repair) tx.send({ text: 'LOCK TABLE delivery_stats IN SHARE UPDATE EXCLUSIVE MODE' });
      return recountWindow(tx, end, repair);
    });
    if (changeId !== undefined) await rollUpChanges(database, changeId - 1);
    yield shortfall;
    end = start;
  }
}
