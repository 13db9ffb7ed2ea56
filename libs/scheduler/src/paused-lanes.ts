import { Injectable } from '@nestjs/common';
import { findResumed, parkPaused, unparkResumed, type LaneKey, type ParkedLane } from '#deliveries';
import { Database, restAfter } from '#platform';
import { LaneQueue } from './lane-queue.js';

const LANES_AT_ONCE = 100;
const ROWS_AT_ONCE = 2000;
/** How soon to look again for pauses that have ended. With no parked row known, only another process can have left one. */
const LOOK_AGAIN_MS = { whileParked: 500, otherwise: 10_000 };
/** With very many paused accounts, looking takes at most this share of the time. */
const LOOKING_SHARE = 0.05;

/** Takes the due deliveries of paused lanes out of the queue, and puts them back once their pause has ended. */
@Injectable()
export class PausedLanes {
  /** Those believed to be paused, and to have work. */
  readonly toPark = new LaneQueue();
  private lookAt = 0;

  constructor(private readonly database: Database) {}

  get shouldLookForResumed(): boolean {
    return performance.now() >= this.lookAt;
  }

  /** Parks some rows of some lanes, and gives the lanes that are done. */
  async parkSome(): Promise<ParkedLane[]> {
    const lanes = await this.toPark.workOnSome(LANES_AT_ONCE, (keys) =>
      parkPaused(this.database, keys, Math.ceil(ROWS_AT_ONCE / keys.length)),
    );
    this.lookAgainWithin(LOOK_AGAIN_MS.whileParked);
    return lanes.filter(({ more }) => !more);
  }

  /** Puts some rows back, and gives their lanes. It gives none once there is nothing more to do for now. */
  async unparkSome(): Promise<LaneKey[]> {
    const began = performance.now();
    this.lookAt = began + LOOK_AGAIN_MS.otherwise;
    const { anyParked, resumed } = await findResumed(this.database, LANES_AT_ONCE).catch((error: unknown) => {
      this.lookAgainWithin(LOOK_AGAIN_MS.whileParked);
      throw error;
    });
    if (anyParked)
      this.lookAgainWithin(Math.max(LOOK_AGAIN_MS.whileParked, restAfter(performance.now() - began, LOOKING_SHARE)));
    if (resumed.length === 0) return [];
    return (await unparkResumed(this.database, resumed, Math.ceil(ROWS_AT_ONCE / resumed.length))) > 0 ? resumed : [];
  }

  private lookAgainWithin(ms: number): void {
    this.lookAt = Math.min(this.lookAt, performance.now() + ms);
  }
}
