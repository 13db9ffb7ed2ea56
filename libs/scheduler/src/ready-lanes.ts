import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { LRUCache } from 'lru-cache';
import { findReadyLanes, loadRoutes, type FoundLane, type LaneKey } from '#deliveries';
import { DatabaseWentBack } from '#event-store';
import { Cipher, Database, NIL_UUID } from '#platform';
import { Lane, newTargetCache } from './lane.js';
import { OrderedLanes } from './ordered-lanes.js';
import { PausedLanes } from './paused-lanes.js';
import type { Standing } from './slots/evidence.js';
import { LaneSlots } from './slots/lane-slots.js';

const LANES_PER_LOOK = 500;
const NEWEST_PER_LOOK = 200;
const ROUTES_PER_LOAD = 500;
/** More than an account's endpoints: only per-request URLs to many origins come near it. */
const LANES_PER_ACCOUNT_IN_A_LOOK = 64;
/**
 * A per-request lane is kept in memory while its account has fewer lanes there than this. Those that hang make way for
 * the untried, and nothing keeps out an endpoint or an origin that answers.
 */
const ROOM_FOR: Record<Standing, number> = { hanging: 256, unknown: 512, answering: Infinity };
const START: LaneKey = { accountId: '', lane: NIL_UUID };

/**
 * The lanes that this process believes to have work. Those whose routes are read are on offer to the slots.
 * The belief is only a hint: a wrong one costs an empty claim, and a missing one is found by a later look.
 */
@EventsHandler(DatabaseWentBack)
export class ReadyLanes implements IEventHandler<DatabaseWentBack> {
  private readonly ready = new Map<string, Lane>();
  private readonly unrouted = new Map<string, LaneKey>();
  private readonly countByAccount = new Map<string, number>();
  private readonly known = new LRUCache<string, Lane>({ max: 10_000 });
  private readonly ownTargets = newTargetCache();
  private readonly cursors = { quick: START, thorough: START };
  private newestSeen = '';
  private lookOwed = false;

  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly slots: LaneSlots,
    private readonly paused: PausedLanes,
    private readonly ordered: OrderedLanes,
  ) {}

  /** The routes may hold URLs and secrets that the database has lost. The next look finds the work again. */
  handle(): void {
    for (const { route } of [...this.ready.values()]) this.remove(route);
    this.known.clear();
    this.newestSeen = '';
  }

  get isEmpty(): boolean {
    return this.countByAccount.size === 0;
  }

  get hasUnrouted(): boolean {
    return this.unrouted.size > 0;
  }

  get isLookOwed(): boolean {
    return this.lookOwed;
  }

  /** A lane has left with its work perhaps undone. The sweep's survey would miss that work if it fell due long ago. */
  oweLook(): void {
    this.lookOwed = true;
  }

  /** The lane, if its route is cached and no work is known to wait in it. */
  withoutWork({ lane, accountId }: LaneKey): Lane | undefined {
    if (this.ready.has(lane) || this.unrouted.has(lane)) return undefined;
    const known = this.known.get(lane);
    return this.hasRoomFor(known, accountId) ? known : undefined;
  }

  /**
   * `isNew` says that work has just come, and was not merely found again. A paused lane is left to be parked, and an
   * ordered one to have its line moved.
   */
  add(key: LaneKey, isNew: boolean = false): void {
    const route = this.known.peek(key.lane)?.route;
    if (route?.paused) this.paused.toPark.add(key);
    else if (route?.ordered) this.ordered.toTend.add(key);
    else this.offer(key, isNew);
  }

  /** Parks some of what is due in paused lanes. A lane in which a test send is left then gets its turn. */
  async parkSome(): Promise<void> {
    for (const lane of await this.paused.parkSome()) {
      if (!lane.paused) this.forget(lane);
      if (!lane.paused || lane.hasTestSend) this.offer(lane, true);
    }
  }

  /** Moves some lines on. A lane is on offer once its front has the turn, or it has a test send. */
  async tendSomeLines(): Promise<void> {
    for (const line of await this.ordered.tendSome()) {
      if (!line.ordered) this.forget(line);
      if (!line.ordered || line.claimable) this.offer(line, true);
    }
  }

  private offer(key: LaneKey, isNew: boolean): void {
    let lane = this.ready.get(key.lane);
    if (!lane) {
      if (this.unrouted.has(key.lane)) return;
      lane = this.known.get(key.lane);
      // New work may be an endpoint's, which only its route will tell.
      if (!(isNew && !lane) && !this.hasRoomFor(lane, key.accountId)) return;
      this.countByAccount.set(key.accountId, (this.countByAccount.get(key.accountId) ?? 0) + 1);
      if (lane) this.ready.set(key.lane, lane);
      else this.unrouted.set(key.lane, key);
    }
    if (lane) this.slots.offer(lane, isNew);
  }

  /** A lane that has had its turn leaves; adding it again puts it last. */
  remove({ lane, accountId }: LaneKey): void {
    const offered = this.ready.get(lane);
    if (offered) this.slots.withdraw(offered);
    if (!this.ready.delete(lane) && !this.unrouted.delete(lane)) return;
    const count = (this.countByAccount.get(accountId) ?? 0) - 1;
    if (count > 0) this.countByAccount.set(accountId, count);
    else this.countByAccount.delete(accountId);
  }

  /** Its settings are read anew before its next turn. */
  forget(key: LaneKey): void {
    this.known.delete(key.lane);
    this.oweLook();
    this.remove(key);
  }

  /** Reads the routes of some lanes that have none yet. */
  async loadSomeRoutes(): Promise<void> {
    const keys: LaneKey[] = [];
    for (const key of this.unrouted.values()) if (keys.push(key) === ROUTES_PER_LOAD) break;
    // They leave first: one that is added again meanwhile may have work that this read is too early to see.
    for (const key of keys) this.remove(key);
    for (const route of await loadRoutes(this.database, keys)) {
      this.known.set(route.lane, new Lane(route, this.cipher, this.ownTargets));
      this.remove(route);
      this.add(route);
    }
  }

  /**
   * Finds work that other processes made ready. A quick lap skips most lanes of an account with very many,
   * so that nobody waits for those to be walked; a thorough lap beside it finds them. When a lap takes
   * more than one look, each look also reads the lanes of the newest deliveries, which then need not wait for it.
   */
  async look(): Promise<void> {
    this.lookOwed = false;
    const isMidLap = this.cursors.quick !== START;
    const found = await this.walk('quick', LANES_PER_ACCOUNT_IN_A_LOOK);
    if (found.some(({ rank }) => rank === LANES_PER_ACCOUNT_IN_A_LOOK)) await this.walk('thorough', LANES_PER_LOOK);
    if (isMidLap || found.length === LANES_PER_LOOK) await this.lookAtNewest();
  }

  private async walk(lap: 'quick' | 'thorough', perAccount: number): Promise<FoundLane[]> {
    const found = await findReadyLanes(this.database, this.cursors[lap], LANES_PER_LOOK, perAccount);
    this.cursors[lap] = found[LANES_PER_LOOK - 1] ?? START;
    for (const lane of found) this.note(lane, false);
    return found;
  }

  private async lookAtNewest(): Promise<void> {
    const found = await findReadyLanes(this.database, 'newest', NEWEST_PER_LOOK);
    for (const lane of found) this.note(lane, (lane.newestId ?? '') > this.newestSeen);
    this.newestSeen = found.at(-1)?.newestId ?? this.newestSeen;
  }

  private note(found: FoundLane, isNew: boolean): void {
    const route = (this.ready.get(found.lane) ?? this.known.peek(found.lane))?.route;
    const isStale = route?.accountVersion !== found.accountVersion || route.endpointVersion !== found.endpointVersion;
    if (route && isStale) this.forget(found);
    const isUnreadEndpoint = isStale && found.endpointVersion !== null;
    if (found.open) this.add(found, isNew || isUnreadEndpoint);
  }

  private hasRoomFor(lane: Lane | undefined, accountId: string): boolean {
    const count = this.countByAccount.get(accountId) ?? 0;
    if (count < ROOM_FOR.hanging || lane?.isPerRequest === false) return true;
    return count < ROOM_FOR[lane ? this.slots.standingOf(lane) : 'unknown'];
  }
}
