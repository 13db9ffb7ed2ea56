import { lastPosition, readEvents } from '#event-store';
import type { Session } from '#platform';
import { baselinePosition, loadBaseline, type Baseline } from '../archive/baseline.js';
import { foldRange, type HealthById } from './fold-health.js';
import { EXPIRED_KEPT_MS, hasExpired } from './health.js';
import { HEALTH_CURSOR } from './health-rows.js';
import { EVENTS_PER_STEP } from './read-signals.js';

/** Health as history gives it, folded from the baseline on. It keeps in memory what the table keeps in rows. */
export class HealthFromEvents implements Baseline {
  states: HealthById = new Map();
  position = 0;

  constructor(private readonly furthest: number = Infinity) {}

  /** Says whether it has reached the follower's cursor, or the furthest position that was asked for. */
  async step(session: Session): Promise<boolean> {
    if ((await baselinePosition(session)) > this.position) Object.assign(this, await loadBaseline(session));
    const target = Math.min(await HEALTH_CURSOR.read(session), await lastPosition(session), this.furthest);
    if (this.position >= target) return true;
    const range = { after: this.position, upTo: Math.min(target, this.position + EVENTS_PER_STEP) };
    await foldRange(session, this.states, range);
    // If the baseline has moved, events may have left during this step. The next one starts again from there.
    if ((await baselinePosition(session)) > range.after) return false;
    this.position = range.upTo;
    const [last] = await readEvents(session, { after: range.upTo - 1, limit: 1 });
    if (last) this.forget(new Date(last.occurredAt.getTime() - EXPIRED_KEPT_MS));
    return range.upTo === target;
  }

  private forget(expiredBy: Date): void {
    for (const [id, { health }] of this.states) if (hasExpired(health, expiredBy)) this.states.delete(id);
  }
}
