import { Injectable } from '@nestjs/common';
import { findUntendedLines, tendLines, type AdvancedLine, type LaneKey } from '#deliveries';
import { Database } from '#platform';

const LANES_AT_ONCE = 50;
const LOOK_AGAIN_MS = 300;
/** With very many lines, looking for untended ones takes at most this share of the time. */
const LOOKING_SHARE = 0.05;

/** Moves the lines of ordered endpoints: new deliveries join them, and each front gets its turn. */
@Injectable()
export class Lines {
  private readonly toTend = new Map<string, LaneKey>();
  private lookAt = 0;

  constructor(private readonly database: Database) {}

  get hasLanesToTend(): boolean {
    return this.toTend.size > 0;
  }

  get shouldLookForUntended(): boolean {
    return performance.now() >= this.lookAt;
  }

  /** This lane is believed to be ordered, and to have work. */
  note(key: LaneKey): void {
    this.toTend.set(key.lane, key);
  }

  /** Takes a step in some lines, and gives them. Those with more to do are taken up again after the others. */
  async tendSome(): Promise<AdvancedLine[]> {
    const keys: LaneKey[] = [];
    for (const key of this.toTend.values()) if (keys.push(key) === LANES_AT_ONCE) break;
    // They leave first: one that is noted again meanwhile may have work that this step is too early to see.
    for (const { lane } of keys) this.toTend.delete(lane);
    const lines = await tendLines(this.database, keys);
    for (const line of lines) if (line.more) this.note(line);
    return lines;
  }

  async lookForUntended(): Promise<void> {
    const began = performance.now();
    for (const key of await findUntendedLines(this.database)) this.note(key);
    this.lookAt = began + Math.max(LOOK_AGAIN_MS, (performance.now() - began) / LOOKING_SHARE);
  }
}
