import { Connection, type Network } from './connection.js';

/**
 * Keeps idle connections for reuse. It never makes a request wait: with none idle it opens another, because the
 * busy ones may be hanging on another account's behalf. The dispatcher bounds those in use; `maxIdle` bounds the
 * rest, and nothing is remembered of an origin once its last socket has closed.
 */
export class ConnectionPool {
  readonly #idleByOrigin = new Map<string, Connection[]>();
  /** Every idle connection, the longest idle first. */
  readonly #idle = new Set<Connection>();

  constructor(
    private readonly network: Network,
    private readonly maxIdle: number,
  ) {}

  /** The connection used last is the least likely to have been closed, and taking it lets the spare ones expire. */
  take(origin: string): Connection {
    const connection = this.#idleByOrigin.get(origin)?.at(-1);
    if (connection === undefined) return this.open(origin);
    this.#forget(connection);
    return connection;
  }

  open(origin: string): Connection {
    return new Connection(origin, this.network, this.#dropIfIdle);
  }

  release(connection: Connection): void {
    const siblings = this.#idleByOrigin.get(connection.origin);
    if (siblings === undefined) this.#idleByOrigin.set(connection.origin, [connection]);
    else siblings.push(connection);
    this.#idle.add(connection);

    if (this.#idle.size > this.maxIdle) {
      const [oldest] = this.#idle;
      if (oldest !== undefined) this.#dropIfIdle(oldest);
    }
  }

  close(): void {
    this.#idle.forEach(this.#dropIfIdle);
  }

  readonly #dropIfIdle = (connection: Connection): void => {
    if (!this.#idle.has(connection)) return;
    this.#forget(connection);
    connection.destroy();
  };

  #forget(connection: Connection): void {
    this.#idle.delete(connection);
    const siblings = this.#idleByOrigin.get(connection.origin) ?? [];
    if (siblings.length > 1) siblings.splice(siblings.lastIndexOf(connection), 1);
    else this.#idleByOrigin.delete(connection.origin);
  }
}
