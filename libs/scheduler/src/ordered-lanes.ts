import { Injectable } from '@nestjs/common';
import { findUntendedLines, tendLines, type AdvancedLine } from '#deliveries';
import { Database } from '#platform';
import { LaneQueue } from './lane-queue.js';

const LANES_AT_ONCE = 50;

/** Moves the lines of ordered endpoints: new deliveries join them, and each front gets its turn. */
@Injectable()
export class OrderedLanes {
  /** Those believed to be ordered, and to have work. */
  readonly toTend = new LaneQueue();

  constructor(private readonly database: Database) {}

  tendSome(): Promise<AdvancedLine[]> {
    return this.toTend.workOnSome(LANES_AT_ONCE, (keys) => tendLines(this.database, keys));
  }

  async lookForUntended(): Promise<void> {
    for (const key of await findUntendedLines(this.database)) this.toTend.add(key);
  }
}
