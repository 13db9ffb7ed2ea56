import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { findReadyLanes, loadRoutes } from '#deliveries';
import { Cipher, Database, NIL_UUID } from '#platform';
import { Lane, newTargetCache } from './lane.js';

const LANES_PER_LOOK = 500;

/**
 * The lanes that this process believes to have work, in the order of their turns. The belief is only a
 * hint: a wrong one costs an empty claim, and a missing one is found by the next look.
 */
@Injectable()
export class ReadyLanes {
  private readonly ready = new Map<string, Lane>();
  private readonly unrouted = new Set<string>();
  private readonly known = new LRUCache<string, Lane>({ max: 10_000 });
  private readonly ownTargets = newTargetCache();
  private cursor: string = NIL_UUID;

  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  get isEmpty(): boolean {
    return this.ready.size + this.unrouted.size === 0;
  }

  add(id: string): void {
    if (this.ready.has(id)) return;
    const lane = this.known.get(id);
    if (lane) this.ready.set(id, lane);
    else this.unrouted.add(id);
  }

  /** A lane that has had its turn leaves; adding it again puts it last. */
  remove(id: string): void {
    this.ready.delete(id);
  }

  async inTurn(): Promise<Iterable<Lane>> {
    if (this.unrouted.size > 0) {
      const ids = [...this.unrouted];
      this.unrouted.clear();
      for (const route of await loadRoutes(this.database, ids)) {
        const lane = new Lane(route, this.cipher, this.ownTargets);
        this.known.set(route.lane, lane);
        this.ready.set(route.lane, lane);
      }
    }
    return this.ready.values();
  }

  /** Finds work that other processes made ready, and drops settings that have changed. */
  async look(): Promise<void> {
    const found = await findReadyLanes(this.database, this.cursor, LANES_PER_LOOK);
    this.cursor = found[LANES_PER_LOOK - 1]?.lane ?? NIL_UUID;
    for (const { lane, open, accountVersion, endpointVersion } of found) {
      const route = (this.ready.get(lane) ?? this.known.peek(lane))?.route;
      if (route?.accountVersion !== accountVersion || route.endpointVersion !== endpointVersion) this.forget(lane);
      if (open) this.add(lane);
    }
  }

  /** Its settings are read anew before its next turn. */
  forget(id: string): void {
    this.known.delete(id);
    this.ready.delete(id);
  }
}
