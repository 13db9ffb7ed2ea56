import pg from 'pg';
import type { QueryRunner } from 'typeorm';
import type { Settings } from '../settings/settings.js';
import { acceptRefusalOfTls, socketOf } from './pg-internals.js';
import { readServerFacts, requireUsableServer, type ServerFacts } from './server-facts.js';
import { setUpSession, type Purpose } from './session-settings.js';

export interface DatabaseConnectionConfig extends pg.ClientConfig {
  tlsIfOffered?: boolean;
  /** A statement that is not answered in this time breaks the connection. */
  queryDeadlineMs?: number;
}

function breakSilent(connection: DatabaseConnection): void {
  socketOf(connection).destroy(new Error('Query read timeout'));
}

/** The client that the pool makes, with what is known about its session. */
export class DatabaseConnection extends pg.Client {
  readonly openedAt = performance.now();
  /** What its planner settings were last chosen for. Null until its first use. */
  purpose: Purpose | null = null;
  private readonly queryDeadlineMs: number | undefined;
  private facts: ServerFacts | null = null;

  constructor(config?: DatabaseConnectionConfig) {
    super(config);
    this.queryDeadlineMs = config?.queryDeadlineMs;
    if (config?.tlsIfOffered) acceptRefusalOfTls(this);
    // Between the pool handing a client over and TypeORM taking it, nobody listens for its errors, and one would end
    // the process. The client's next query reports the broken connection.
    this.on('error', () => undefined);
  }

  /**
   * Only the form that gives a promise. `pg`'s own promise and `query_timeout` would keep each query's values and rows
   * in memory until the next full collection, through closures that V8 takes to be long-lived.
   */
  override query = (async (query: string | pg.QueryConfig, values?: unknown[]) => {
    const config = typeof query === 'string' ? { text: query, values } : query;
    const deadline = this.queryDeadlineMs && setTimeout(breakSilent, this.queryDeadlineMs, this);
    try {
      return await new Promise((resolve, reject) => {
        super.query(config, (error, result) => (error ? reject(error) : resolve(result)));
      });
    } catch (error) {
      // Otherwise its stack leads to the socket, and not to the caller.
      Error.captureStackTrace(error as Error);
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }) as pg.Client['query'];

  /** Takes a connection from the pool, until the runner is released. */
  static async of(runner: QueryRunner): Promise<DatabaseConnection> {
    const client: unknown = await runner.connect();
    if (client instanceof DatabaseConnection) return client;
    throw new TypeError('the data source was not opened by openPostgres');
  }

  get server(): ServerFacts {
    if (!this.facts) throw new TypeError('the connection is used before it is set up');
    return this.facts;
  }

  get isBroken(): boolean {
    return socketOf(this).destroyed;
  }

  async setUp({ embedded, database }: Settings): Promise<void> {
    const facts = await readServerFacts(this, database?.schema ?? null);
    requireUsableServer(facts);
    this.facts = { ...facts, direct: facts.direct || embedded };
    if (this.facts.direct) await this.query(setUpSession(facts, embedded));
  }

  /** Holds back what is written until the end of this turn of the event loop, so that it leaves in one packet. */
  gatherWrites(): void {
    const socket = socketOf(this);
    if (socket.writableCorked > 0) return;
    socket.cork();
    process.nextTick(() => socket.uncork());
  }

  /** The pool drops a client that was ended. `end()` alone would wait for a server that may never answer. */
  discard(): void {
    void this.end();
    socketOf(this).destroy();
  }
}
