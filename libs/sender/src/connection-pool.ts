import { Connection, type ConnectionHolder, type Network, type Opening } from './connection.js';
import { IdleLimits } from './idle-limits.js';
import type { Peer } from './peer.js';
import { IDLE_MS, MAX_IDLE_MS } from './response/response-head.js';

/**
 * With more idle connections than this, no more are kept for long: each takes about 90 KB. Those that are kept stay, since
 * making way for newer ones would close each just before its origin's turn comes round again.
 */
const ROOM_TO_KEEP_LONG = 400;

interface Idle {
  /** By `performance.now()`. */
  since: number;
  /** The receiver did not say how long it keeps connections, so `IdleLimits` decides whether this one can be used. */
  isWatched: boolean;
  /** It has been watched for `IDLE_MS`, and its timer is now the one that closes it. */
  isKeptLong: boolean;
  timer: NodeJS.Timeout;
}

/**
 * Keeps idle connections for reuse. It never makes a request wait: with none idle the request opens another, because
 * the busy ones may be hanging on another account's behalf. The dispatcher bounds those in use, and `maxIdle` the rest.
 */
export class ConnectionPool implements ConnectionHolder {
  readonly #idleByPeer = new Map<string, Connection[]>();
  /** The longest idle first. */
  readonly #idle = new Map<Connection, Idle>();
  /** By peer, the new connections whose first request has not ended. */
  readonly #unansweredByPeer = new Map<string, Set<Connection>>();
  readonly #limits = new IdleLimits();

  constructor(
    private readonly network: Network,
    private readonly maxIdle: number,
  ) {}

  /** The connection used last is the least likely to have been closed, and taking it lets the spare ones expire. */
  takeIdle({ poolKey }: Peer, holder: ConnectionHolder): Connection | null {
    const siblings = this.#idleByPeer.get(poolKey);
    const connection = siblings?.at(-1);
    const idle = connection && this.#idle.get(connection);
    if (connection === undefined || idle === undefined) return null;
    const now = performance.now();
    connection.idleMs = now - idle.since;
    if (now >= connection.trustedUntil) return null;
    if (idle.isWatched && connection.idleMs > IDLE_MS) {
      this.#learnFrom(siblings?.[0] ?? connection);
      // Left open, it goes on to show what the next one may do.
      if (connection.idleMs > this.#limits.of(poolKey)) return null;
    }
    this.#forget(connection);
    connection.holder = holder;
    return connection;
  }

  create(peer: Peer, holder: ConnectionHolder, opening: Opening): Connection {
    const connection = new Connection(peer, this.network, holder, opening);
    const unanswered = this.#unansweredByPeer.get(peer.poolKey) ?? new Set();
    this.#unansweredByPeer.set(peer.poolKey, unanswered.add(connection));
    for (const passedOver of this.#idleByPeer.get(peer.poolKey) ?? []) this.#reconsider(passedOver);
    return connection;
  }

  /** `isStated` says that the receiver named `idleMs` itself. */
  release(connection: Connection, idleMs: number, isStated: boolean): void {
    const { poolKey, isSecure } = connection.peer;
    this.#markEnded(connection);
    connection.holder = this;
    const siblings = this.#idleByPeer.get(poolKey);
    if (siblings === undefined) this.#idleByPeer.set(poolKey, [connection]);
    else siblings.push(connection);
    // Without TLS, a new connection costs too little to be worth holding one of the receiver's.
    const isWatched = isSecure && !isStated;
    const since = performance.now();
    const timer = setTimeout(isWatched ? this.#keepWatching : this.#drop, idleMs, connection).unref();
    this.#idle.set(connection, { since, isWatched, isKeptLong: false, timer });

    if (this.#idle.size > this.maxIdle) {
      const [oldest] = this.#idle.keys();
      if (oldest !== undefined) this.#drop(oldest);
    }
  }

  /** Closes a connection that is in use. `wasDead` says that it had been kept, and then gave no answer. */
  discard(connection: Connection, wasDead: boolean = false): void {
    this.#markEnded(connection);
    connection.destroy();
    if (wasDead && connection.idleMs > IDLE_MS) this.#limits.doubt(connection.peer.poolKey);
  }

  /** Bytes that no request asked for would be taken for the answer to the next one. */
  onData(_bytes: Buffer, connection: Connection): void {
    this.onClose(null, connection);
  }

  onClose(_cause: unknown, connection: Connection): void {
    const idle = this.#idle.get(connection);
    this.#drop(connection);
    if (idle?.isWatched) this.#limits.closedByPeer(connection.peer.poolKey, performance.now() - idle.since);
  }

  closeIdle(): void {
    for (const connection of this.#idle.keys()) this.#drop(connection);
  }

  /** A server that takes one connection at a time answers no other request until the idle one has closed. */
  readonly #keepWatching = (connection: Connection): void => {
    const { poolKey } = connection.peer;
    const idle = this.#idle.get(connection);
    if (!idle || this.#unansweredByPeer.has(poolKey) || this.#limits.isDoubted(poolKey)) return this.#drop(connection);
    if (this.#idle.size > ROOM_TO_KEEP_LONG) return this.#drop(connection);
    connection.keepPathOpen();
    const closesAt = Math.min(idle.since + MAX_IDLE_MS, connection.trustedUntil);
    // Whole milliseconds, since Node keeps a list of timers for each distinct delay.
    idle.timer = setTimeout(this.#drop, Math.max(1, Math.ceil(closesAt - performance.now())), connection).unref();
    idle.isKeptLong = true;
  };

  #reconsider(connection: Connection): void {
    const idle = this.#idle.get(connection);
    if (!idle?.isKeptLong) return;
    clearTimeout(idle.timer);
    idle.timer = setTimeout(this.#keepWatching, IDLE_MS, connection).unref();
    idle.isKeptLong = false;
  }

  /** A connection that is still open shows that the peer keeps one for at least that long. */
  #learnFrom(connection: Connection): void {
    const idle = this.#idle.get(connection);
    if (idle?.isWatched) this.#limits.stayedOpen(connection.peer.poolKey, performance.now() - idle.since);
  }

  readonly #drop = (connection: Connection): void => {
    this.#learnFrom(connection);
    this.#forget(connection);
    connection.destroy();
  };

  #forget(connection: Connection): void {
    clearTimeout(this.#idle.get(connection)?.timer);
    this.#idle.delete(connection);
    const siblings = this.#idleByPeer.get(connection.peer.poolKey) ?? [];
    if (siblings.length > 1) siblings.splice(siblings.lastIndexOf(connection), 1);
    else this.#idleByPeer.delete(connection.peer.poolKey);
  }

  #markEnded(connection: Connection): void {
    const unanswered = this.#unansweredByPeer.get(connection.peer.poolKey);
    if (unanswered?.delete(connection) && unanswered.size === 0) this.#unansweredByPeer.delete(connection.peer.poolKey);
  }
}
