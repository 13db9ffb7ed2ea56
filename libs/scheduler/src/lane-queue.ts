import type { LaneKey } from '#deliveries';

/** Lanes that wait for one kind of work, each at most once, in the order in which they came. */
export class LaneQueue {
  private readonly keys = new Map<string, LaneKey>();

  get isEmpty(): boolean {
    return this.keys.size === 0;
  }

  add(key: LaneKey): void {
    this.keys.set(key.lane, key);
  }

  /**
   * Works on the first lanes, and puts those with more to do at the end. They leave before the work begins: one that is
   * added again meanwhile may have work that this step is too early to see.
   */
  async workOnSome<Done extends LaneKey & { more: boolean }>(
    most: number,
    work: (keys: LaneKey[]) => Promise<Done[]>,
  ): Promise<Done[]> {
    const keys: LaneKey[] = [];
    for (const key of this.keys.values()) if (keys.push(key) === most) break;
    for (const { lane } of keys) this.keys.delete(lane);
    const done = await work(keys);
    for (const lane of done) if (lane.more) this.add(lane);
    return done;
  }
}
