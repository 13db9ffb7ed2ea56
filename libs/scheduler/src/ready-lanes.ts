import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { findReadyLanes, loadRoutes, type FoundLane, type LaneKey } from '#deliveries';
import { Cipher, Database, NIL_UUID } from '#platform';
import { Lane, newTargetCache } from './lane.js';

const LANES_PER_LOOK = 500;
/** More than an account's endpoints: only per-request URLs to many origins come near these. */
const LANES_PER_ACCOUNT = { inALook: 64, inMemory: 512 };
const START: LaneKey = { accountId: '', lane: NIL_UUID };

/**
 * The lanes that this process believes to have work, in the order of their turns. The belief is only a
 * hint: a wrong one costs an empty claim, and a missing one is found by a later look.
 */
@Injectable()
export class ReadyLanes {
  private readonly ready = new Map<string, Lane>();
  private readonly unrouted = new Map<string, LaneKey>();
  private readonly countByAccount = new Map<string, number>();
  private readonly known = new LRUCache<string, Lane>({ max: 10_000 });
  private readonly ownTargets = newTargetCache();
  private readonly cursors = { quick: START, thorough: START };

  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  get isEmpty(): boolean {
    return this.countByAccount.size === 0;
  }

  add(key: LaneKey): void {
    const count = this.countByAccount.get(key.accountId) ?? 0;
    if (this.ready.has(key.lane) || this.unrouted.has(key.lane) || count >= LANES_PER_ACCOUNT.inMemory) return;
    this.countByAccount.set(key.accountId, count + 1);
    const lane = this.known.get(key.lane);
    if (lane) this.ready.set(key.lane, lane);
    else this.unrouted.set(key.lane, key);
  }

  /** A lane that has had its turn leaves; adding it again puts it last. */
  remove({ lane, accountId }: LaneKey): void {
    if (!this.ready.delete(lane) && !this.unrouted.delete(lane)) return;
    const count = (this.countByAccount.get(accountId) ?? 0) - 1;
    if (count > 0) this.countByAccount.set(accountId, count);
    else this.countByAccount.delete(accountId);
  }

  /** Its settings are read anew before its next turn. */
  forget(key: LaneKey): void {
    this.known.delete(key.lane);
    this.remove(key);
  }

  async inTurn(): Promise<Iterable<Lane>> {
    const keys = [...this.unrouted.values()];
    for (const key of keys) this.remove(key);
    for (const route of keys.length > 0 ? await loadRoutes(this.database, keys) : []) {
      this.known.set(route.lane, new Lane(route, this.cipher, this.ownTargets));
      this.remove(route);
      this.add(route);
    }
    return this.ready.values();
  }

  /**
   * Finds work that other processes made ready. A quick lap skips most lanes of an account with very many,
   * so that nobody waits for those to be walked; a thorough lap beside it finds them.
   */
  async look(): Promise<void> {
    const found = await this.walk('quick', LANES_PER_ACCOUNT.inALook);
    if (found.some(({ rank }) => rank === LANES_PER_ACCOUNT.inALook)) await this.walk('thorough', LANES_PER_LOOK);
  }

  private async walk(lap: 'quick' | 'thorough', perAccount: number): Promise<FoundLane[]> {
    const found = await findReadyLanes(this.database, this.cursors[lap], LANES_PER_LOOK, perAccount);
    this.cursors[lap] = found[LANES_PER_LOOK - 1] ?? START;
    for (const key of found) {
      const route = (this.ready.get(key.lane) ?? this.known.peek(key.lane))?.route;
      const isStale = route?.accountVersion !== key.accountVersion || route.endpointVersion !== key.endpointVersion;
      if (route && isStale) this.forget(key);
      if (key.open) this.add(key);
    }
    return found;
  }
}
