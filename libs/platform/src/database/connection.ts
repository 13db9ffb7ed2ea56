import pg from 'pg';
import type { QueryRunner } from 'typeorm';
import type { Settings } from '../settings/settings.js';
import { acceptRefusalOfTls, socketOf } from './pg-internals.js';
import { readServerFacts, requireUsableServer, type ServerFacts } from './server-facts.js';
import { setUpSession, type Purpose } from './session-settings.js';

/** The client that the pool makes, with what is known about its session. */
export class Connection extends pg.Client {
  readonly openedAt = performance.now();
  /** What its planner settings were last chosen for. Null until its first use. */
  purpose: Purpose | null = null;
  private facts: ServerFacts | null = null;

  constructor(config?: pg.ClientConfig & { tlsIfOffered?: boolean }) {
    super(config);
    if (config?.tlsIfOffered) acceptRefusalOfTls(this);
    // Between the pool handing a client over and TypeORM taking it, nobody listens for its errors, and one would end
    // the process. The client's next query reports the broken connection.
    this.on('error', () => undefined);
  }

  /** Takes a connection from the pool, until the runner is released. */
  static async of(runner: QueryRunner): Promise<Connection> {
    const client: unknown = await runner.connect();
    if (client instanceof Connection) return client;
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
