import { Link, LinkedList } from '#platform/pure';
import { Connection, type ConnectionHolder, type Network, type Opening } from './connection.js';
import { IdleLimits } from './idle-limits.js';
import type { Peer } from './peer.js';
import { IDLE_MS, MAX_IDLE_MS } from './response/response-head.js';

/**
 * Shares of `maxIdle`. Past the first, no further peer's connection is kept for long. Those that are kept stay, since
 * making way for newer ones would close each just before its peer's turn comes round again. Past the second, a peer's
 * spare connections are not kept for long either.
 */
const ROOM_FOR_PEERS = 0.75;
const ROOM_FOR_SPARES = 0.25;
/** A connection that was too old to be used stays open this much longer, to show that the next one can be. */
const SHOWING_MS = IDLE_MS;

/** One peer's connections. */
class Siblings {
  /** The longest idle first. */
  readonly idle = new LinkedList<Idle>();
  open = 0;
  /** New connections whose first request has not ended. */
  unanswered = 0;
}

class Idle implements ConnectionHolder {
  /** By `performance.now()`. */
  readonly since = performance.now();
  readonly amongAll: Link<Idle> = new Link(this);
  readonly amongSiblings: Link<Idle> = new Link(this);
  /** It has been watched for `IDLE_MS`, and its timer is now the one that closes it. */
  isKeptLong = false;
  wasPassedOver = false;
  timer: NodeJS.Timeout | undefined;

  constructor(
    readonly connection: Connection,
    /** The receiver did not say how long it keeps connections, so `IdleLimits` decides whether this one can be used. */
    readonly isWatched: boolean,
    private readonly closedByPeer: (idle: Idle) => void,
  ) {}

  get ms(): number {
    return performance.now() - this.since;
  }

  /** Bytes that no request asked for would be taken for the answer to the next one. */
  onData(): void {
    this.onClose();
  }

  onClose(): void {
    this.closedByPeer(this);
  }

  after(ms: number, action: (idle: Idle) => void): void {
    clearTimeout(this.timer);
    // Whole milliseconds, since Node keeps a list of timers for each distinct delay.
    this.timer = setTimeout(action, Math.max(1, Math.ceil(ms)), this).unref();
  }

  end(): void {
    clearTimeout(this.timer);
    this.amongAll.leave();
    this.amongSiblings.leave();
  }
}

/**
 * Keeps idle connections for reuse. It never makes a request wait: with none idle the request opens another, because
 * the busy ones may be hanging on another account's behalf. The dispatcher bounds those in use, and `maxIdle` the rest.
 */
export class ConnectionPool {
  /** By `poolKey`, for as long as the peer has a connection. */
  readonly #peers = new Map<string, Siblings>();
  /** The longest idle first. */
  readonly #idle = new LinkedList<Idle>();
  readonly #limits = new IdleLimits();

  constructor(
    private readonly network: Network,
    private readonly maxIdle: number,
  ) {}

  hasIdle({ poolKey }: Peer): boolean {
    return Boolean(this.#peers.get(poolKey)?.idle.size);
  }

  /** The connection used last is the least likely to have been closed, and taking it lets the spare ones expire. */
  takeIdle({ poolKey }: Peer, holder: ConnectionHolder): Connection | null {
    const siblings = this.#peers.get(poolKey)?.idle;
    if (!siblings?.first || !siblings.last) return null;
    const idle = siblings.last.item;
    const { connection } = idle;
    connection.idleMs = idle.ms;
    if (performance.now() >= connection.trustedUntil) return null;
    if (idle.isWatched && connection.idleMs > IDLE_MS) {
      this.#learnFrom(siblings.first.item);
      if (connection.idleMs > this.#limits.of(poolKey)) return null;
    }
    idle.end();
    connection.holder = holder;
    return connection;
  }

  create(peer: Peer, holder: ConnectionHolder, opening: Opening): Connection {
    const siblings = this.#siblingsOf(peer);
    siblings.open++;
    siblings.unanswered++;
    for (const idle of siblings.idle.toArray().filter(({ isKeptLong }) => isKeptLong)) {
      idle.isKeptLong = false;
      idle.wasPassedOver = true;
      idle.after(IDLE_MS, this.#keepWatching);
    }
    return new Connection(peer, this.network, holder, opening);
  }

  /** `isStated` says that the receiver named `idleMs` itself. */
  release(connection: Connection, idleMs: number, isStated: boolean): void {
    // Without TLS, a new connection costs too little to be worth holding one of the receiver's.
    const idle = new Idle(connection, connection.peer.isSecure && !isStated, this.#closedByPeer);
    connection.holder = idle;
    const siblings = this.#endRequest(connection).idle;
    siblings.join(idle.amongSiblings);
    this.#idle.join(idle.amongAll);
    idle.after(idleMs, idle.isWatched ? this.#keepWatching : this.#drop);
    // A spare goes first, since the longest idle of all may be just about to be used.
    const oldest = (siblings.size > 1 ? siblings : this.#idle).first;
    if (oldest && this.#idle.size > this.maxIdle) this.#drop(oldest.item);
  }

  /** Closes a connection that is in use. `wasDead` says that it had been kept, and then gave no answer. */
  discard(connection: Connection, wasDead: boolean = false): void {
    if (--this.#endRequest(connection).open === 0) this.#peers.delete(connection.peer.poolKey);
    connection.destroy();
    if (wasDead && connection.idleMs > IDLE_MS) this.#limits.doubt(connection.peer.poolKey);
  }

  closeIdle(): void {
    this.#idle.toArray().forEach(this.#drop);
  }

  readonly #closedByPeer = (idle: Idle): void => {
    this.#drop(idle);
    if (idle.isWatched) this.#limits.closedByPeer(idle.connection.peer.poolKey, idle.ms);
  };

  readonly #keepWatching = (idle: Idle): void => {
    const { connection } = idle;
    const siblings = this.#siblingsOf(connection.peer);
    // A server that takes one connection at a time answers no other request until the idle one has closed.
    if (siblings.unanswered > 0 || this.#limits.isDoubted(connection.peer.poolKey)) return this.#drop(idle);
    const hasRoom = idle.amongSiblings.behind
      ? this.#idle.size <= this.maxIdle * ROOM_FOR_SPARES
      : this.#peers.size <= this.maxIdle * ROOM_FOR_PEERS;
    if (!hasRoom && !idle.wasPassedOver) return this.#drop(idle);
    connection.keepPathOpen();
    idle.isKeptLong = true;
    const leftMs = Math.min(MAX_IDLE_MS - idle.ms, connection.trustedUntil - performance.now());
    idle.after(hasRoom ? leftMs : Math.min(leftMs, SHOWING_MS), this.#drop);
  };

  /** A connection that is still open shows that the peer keeps one for at least that long. */
  #learnFrom(idle: Idle): void {
    if (idle.isWatched) this.#limits.stayedOpen(idle.connection.peer.poolKey, idle.ms);
  }

  readonly #drop = (idle: Idle): void => {
    this.#learnFrom(idle);
    idle.end();
    this.discard(idle.connection);
  };

  #endRequest(connection: Connection): Siblings {
    const siblings = this.#siblingsOf(connection.peer);
    if (connection.isNew) siblings.unanswered--;
    connection.isNew = false;
    return siblings;
  }

  #siblingsOf({ poolKey }: Peer): Siblings {
    let siblings = this.#peers.get(poolKey);
    if (!siblings) this.#peers.set(poolKey, (siblings = new Siblings()));
    return siblings;
  }
}
