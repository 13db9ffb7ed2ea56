import { Connection, type ConnectionHolder, type Network } from './connection.js';
import type { Peer } from './peer.js';

/**
 * Keeps idle connections for reuse. It never makes a request wait: with none idle the request opens another, because
 * the busy ones may be hanging on another account's behalf. The dispatcher bounds those in use; `maxIdle` bounds the
 * rest, and nothing is remembered of a peer once its last socket has closed.
 */
export class ConnectionPool implements ConnectionHolder {
  readonly #idleByPeer = new Map<string, Connection[]>();
  /** Every idle connection with the timer that will close it, the longest idle first. */
  readonly #idle = new Map<Connection, NodeJS.Timeout>();

  constructor(
    private readonly network: Network,
    private readonly maxIdle: number,
  ) {}

  /** The connection used last is the least likely to have been closed, and taking it lets the spare ones expire. */
  takeIdle(peer: Peer, holder: ConnectionHolder): Connection | null {
    const connection = this.#idleByPeer.get(peer.poolKey)?.at(-1);
    if (connection === undefined) return null;
    this.#forget(connection);
    connection.holder = holder;
    return connection;
  }

  create(peer: Peer, holder: ConnectionHolder, overTls12: boolean): Connection {
    return new Connection(peer, this.network, holder, overTls12);
  }

  release(connection: Connection, idleMs: number): void {
    connection.holder = this;
    const siblings = this.#idleByPeer.get(connection.peer.poolKey);
    if (siblings === undefined) this.#idleByPeer.set(connection.peer.poolKey, [connection]);
    else siblings.push(connection);
    this.#idle.set(connection, setTimeout(this.#drop, idleMs, connection).unref());

    if (this.#idle.size > this.maxIdle) {
      const [oldest] = this.#idle.keys();
      if (oldest !== undefined) this.#drop(oldest);
    }
  }

  /** Bytes that no request asked for would be taken for the answer to the next one. */
  onData(_bytes: Buffer, connection: Connection): void {
    this.#drop(connection);
  }

  onClose(_cause: unknown, connection: Connection): void {
    this.#drop(connection);
  }

  closeIdle(): void {
    for (const connection of this.#idle.keys()) this.#drop(connection);
  }

  readonly #drop = (connection: Connection): void => {
    this.#forget(connection);
    connection.destroy();
  };

  #forget(connection: Connection): void {
    clearTimeout(this.#idle.get(connection));
    this.#idle.delete(connection);
    const siblings = this.#idleByPeer.get(connection.peer.poolKey) ?? [];
    if (siblings.length > 1) siblings.splice(siblings.lastIndexOf(connection), 1);
    else this.#idleByPeer.delete(connection.peer.poolKey);
  }
}
