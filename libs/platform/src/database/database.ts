import { Injectable } from '@nestjs/common';
import { InjectDataSource } from '@nestjs/typeorm';
import { DataSource, type QueryRunner } from 'typeorm';
import { Budget } from '../budget.js';
import { Settings } from '../settings/settings.js';
import type { Statement } from './bulk.js';
import { DatabaseConnection } from './connection.js';
import { beginThroughPooler, SET_PLANNER, type Purpose } from './session-settings.js';
import { PipelinedSession, type Session, type Transaction } from './session.js';
import { isServerTrouble, postgresError, unavailable } from './sql-errors.js';

const BEGIN: Statement = { text: 'BEGIN' };
/** Long enough for a queue of slow lists to be served in turn. */
const READER_PATIENCE_MS = 60_000;
/**
 * A session whose client vanished in mid-statement is neither idle nor running, so no timeout of Postgres ends it.
 * A process whose statement has timed out, perhaps waiting for that session's locks, ends it instead.
 */
const END_STRANDED_SESSIONS = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user
    AND application_name = current_setting('application_name')
    AND state = 'active' AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL
    AND state_change < now() - interval '8 seconds'`;
const STATEMENT_TIMED_OUT = '57014';

/** The one way to Postgres. Whatever an outage looks like underneath, callers see an UnavailableError. */
@Injectable()
export class Database {
  private readonly readers: Budget;
  /** When the newest connection that began read-only was opened. */
  private readOnlyAt = -Infinity;
  private checkNewConnection: ((session: Session) => Promise<void>) | null = null;

  constructor(
    @InjectDataSource() private readonly dataSource: DataSource,
    private readonly settings: Settings,
  ) {
    this.readers = new Budget(Math.floor(settings.databasePoolSize / 2), READER_PATIENCE_MS);
  }

  /** After a failover, this is the first that reaches the new server. `check` must not ask for another connection. */
  beforeFirstUse(check: (session: Session) => Promise<void>): void {
    this.checkNewConnection = check;
  }

  /**
   * For lists and other reads that may be slow. They take turns on half of the connections, so that `transaction` and
   * `run` never wait behind them. Each statement sees what was committed before it began.
   */
  read<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.readers.spend(1, () => this.withSession('read', work));
  }

  /**
   * As `read`, for statements that walk an index in its order. They keep to it, whatever the table's statistics say.
   * With `prepared`, named statements keep their plans, as in a transaction: one plan must then suit every account.
   */
  list<T>(work: (session: Session) => Promise<T>, { prepared = false } = {}): Promise<T> {
    return this.readers.spend(1, () => this.withSession(prepared ? 'prepared list' : 'list', work));
  }

  /** Embedded Postgres has one connection, so `work` must not ask for a second one. */
  transaction<T>(work: (tx: Transaction) => Promise<T> | T): Promise<T> {
    return this.withSession('transaction', work);
  }

  /** One statement as a transaction of its own, in one round trip. Also for a look-up that must not wait behind lists. */
  async run<Row>(statement: Statement): Promise<Row[]> {
    const { rows } = await this.transaction((tx) => ({ rows: tx.query<Row>(statement) }));
    return rows;
  }

  private async withSession<T>(purpose: Purpose, work: (session: Transaction) => Promise<T> | T): Promise<T> {
    const { runner, connection } = await this.checkOut(purpose);
    const session = new PipelinedSession(connection, runner.manager);
    const { direct } = connection.server;
    // Through a pooler, settings hold only inside a transaction, so reads get one too.
    const inTransaction = purpose === 'transaction' || !direct;
    try {
      if (connection.purpose === null && this.checkNewConnection) {
        session.send({ text: direct ? SET_PLANNER.list : beginThroughPooler(connection.server, 'list') });
        await this.checkNewConnection(session);
        if (!direct) await session.commit();
      }
      const isSet = connection.purpose !== null && SET_PLANNER[connection.purpose] === SET_PLANNER[purpose];
      if (direct && !isSet) session.send({ text: SET_PLANNER[purpose] });
      connection.purpose = purpose;
      if (inTransaction) session.send(direct ? BEGIN : { text: beginThroughPooler(connection.server, purpose) });
      const result = await work(session);
      if (inTransaction) await session.commit();
      return result;
    } catch (error) {
      const cause = inTransaction ? (session.failure ?? error) : error;
      // TypeORM releases the runner when its connection breaks; `pg` destroys one that misses its deadline.
      const isOutage = (): boolean => runner.isReleased || connection.isBroken || isServerTrouble(cause);
      if (inTransaction && (this.settings.embedded || !isOutage())) {
        await session.query('ROLLBACK').catch(() => undefined);
      }
      if (!isOutage()) throw cause;
      // Closed in mid-transaction, it makes a pooler drop its own connection too, which may be a read-only one.
      if (!this.settings.embedded) connection.discard();
      if (postgresError(cause)?.code === STATEMENT_TIMED_OUT) {
        this.dataSource.query(END_STRANDED_SESSIONS).catch(() => undefined);
      }
      throw unavailable(cause);
    } finally {
      await runner.release();
    }
  }

  /**
   * A session keeps the read-only default of its database or role from when it began. So once one has begun read-only,
   * transactions use neither it nor an older one again: only a new connection shows whether writes are allowed now.
   */
  private async checkOut(purpose: Purpose): Promise<{ runner: QueryRunner; connection: DatabaseConnection }> {
    for (;;) {
      const runner = this.dataSource.createQueryRunner();
      const connection = await DatabaseConnection.of(runner).catch((error: unknown) =>
        Promise.reject(unavailable(error)),
      );
      if (connection.server.readOnly) this.readOnlyAt = Math.max(this.readOnlyAt, connection.openedAt);
      const isOutdated = connection.purpose !== null && connection.openedAt <= this.readOnlyAt;
      if (purpose !== 'transaction' || !isOutdated) return { runner, connection };
      connection.discard();
      await runner.release();
    }
  }
}
