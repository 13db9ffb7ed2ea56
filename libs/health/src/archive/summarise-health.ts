import type { EventStore } from '#event-store';
import type { Database } from '#platform';
import { project } from '../follow-health.js';
import { HealthFromEvents } from '../projection/health-from-events.js';
import { HEALTH_CURSOR } from '../projection/health-rows.js';
import { EVENTS_PER_STEP } from '../projection/read-signals.js';
import { saveBaseline } from './baseline.js';

class AlertAhead extends Error {}

/**
 * Does the follower's work while no process dispatches, as far as that calls for no alert: this process may lack the
 * settings to send one.
 */
async function followWithoutAlerts(
  database: Database,
  store: EventStore,
  upTo: number,
  stop: AbortSignal,
): Promise<void> {
  try {
    for (
      let moved = true;
      moved && !stop.aborted && (await database.read((session) => HEALTH_CURSOR.read(session))) < upTo;
    ) {
      moved = await store.write(async (tx) => {
        const step = await HEALTH_CURSOR.advance(tx, EVENTS_PER_STEP);
        if (step && (await project(tx, step)).length > 0) throw new AlertAhead();
        return step !== null && step.upTo > step.after;
      });
    }
  } catch (error) {
    if (!(error instanceof AlertAhead)) throw error;
  }
}

/** Moves the baseline towards a position. Gives the position up to which health no longer needs any attempt's event. */
export async function summariseHealthUpTo(
  database: Database,
  store: EventStore,
  upTo: number,
  stop: AbortSignal,
): Promise<number> {
  await followWithoutAlerts(database, store, upTo, stop);
  const fold = new HealthFromEvents(upTo);
  while (!(await database.transaction((tx) => fold.step(tx)))) stop.throwIfAborted();
  await database.run(saveBaseline(fold));
  return fold.position;
}
