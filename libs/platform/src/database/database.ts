import { Injectable } from '@nestjs/common';
import { InjectDataSource } from '@nestjs/typeorm';
import type pg from 'pg';
import { DataSource } from 'typeorm';
import { Budget } from '../budget.js';
import { errorMessage, UnavailableError } from '../errors.js';
import { Settings } from '../settings/settings.js';
import type { Statement } from './bulk.js';
import { PipelinedSession, type Session, type Transaction } from './session.js';
import { isServerTrouble, postgresError } from './sql-errors.js';

/**
 * A process that freezes inside a transaction keeps its locks no longer than this. Only the last setting ends a
 * backend that is stuck writing a large result to it.
 */
const SERVER_DEADLINES = `
  SET LOCAL idle_in_transaction_session_timeout = '5s';
  SET LOCAL statement_timeout = '10s';
  SET LOCAL tcp_user_timeout = '10s';`;

/**
 * Transactions reach rows by key. The queue goes from empty to huge faster than statistics follow,
 * so a plan made while a table was small must still use its index.
 */
const PLANS_BY_KEY = `
  SET LOCAL enable_seqscan = off;
  SET LOCAL enable_bitmapscan = off;
  SET LOCAL jit = off;
  SET LOCAL plan_cache_mode = force_generic_plan;`;

const READER_PATIENCE_MS = 10_000;
/**
 * A session whose client vanished in mid-statement is neither idle nor running, so none of those deadlines ends it.
 * Whoever has waited too long for its locks does.
 */
const END_STRANDED_SESSIONS = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND application_name = 'pdfrelay-webhooks'
    AND state = 'active' AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL
    AND state_change < now() - interval '8 seconds'`;
const STATEMENT_TIMED_OUT = '57014';

function unavailable(cause: unknown): UnavailableError {
  return new UnavailableError(`the database is unavailable: ${errorMessage(cause)}`, { cause });
}

/** The one way to Postgres. Whatever an outage looks like underneath, callers see an UnavailableError. */
@Injectable()
export class Database {
  private readonly begin: Statement;
  private readonly readers: Budget;

  constructor(
    @InjectDataSource() private readonly dataSource: DataSource,
    private readonly settings: Settings,
  ) {
    this.begin = { text: `BEGIN; ${settings.embedded ? '' : SERVER_DEADLINES} ${PLANS_BY_KEY}` };
    // However many slow lists are asked for, half of the connections stay free for intake and sending.
    this.readers = new Budget(Math.floor(settings.databasePoolSize / 2), READER_PATIENCE_MS);
  }

  /** Statements outside a transaction. Await each before the next: a pooler may give each another server. */
  read<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.readers.spend(1, () => this.withSession(work));
  }

  /** Embedded Postgres has one connection, so `work` must not ask for a second one. */
  transaction<T>(work: (tx: Transaction) => Promise<T> | T): Promise<T> {
    return this.withSession(async (session) => {
      session.send(this.begin);
      try {
        const result = await work(session);
        await session.commit();
        return result;
      } catch (error) {
        const cause = session.failure ?? error;
        await session.query('ROLLBACK').catch(() => undefined);
        throw cause;
      }
    });
  }

  /** One statement as a transaction of its own, in one round trip. */
  async run<Row>(statement: Statement): Promise<Row[]> {
    const { rows } = await this.transaction((tx) => ({ rows: tx.query<Row>(statement) }));
    return rows;
  }

  private async withSession<T>(work: (session: PipelinedSession) => Promise<T>): Promise<T> {
    const runner = this.dataSource.createQueryRunner();
    const client = (await runner.connect().catch((error: unknown) => Promise.reject(unavailable(error)))) as pg.Client;
    try {
      return await work(new PipelinedSession(client, runner.manager, this.settings.databasePreparedStatements));
    } catch (error) {
      // TypeORM releases the runner when its connection breaks; `pg` destroys one that misses its deadline.
      if (!runner.isReleased && !client.connection.stream.destroyed && !isServerTrouble(error)) throw error;
      if (postgresError(error)?.code === STATEMENT_TIMED_OUT) {
        this.dataSource.query(END_STRANDED_SESSIONS).catch(() => undefined);
      }
      // A connection in doubt never goes back to the pool.
      if (!runner.isReleased && !this.settings.embedded) client.emit('error', error);
      throw unavailable(error);
    } finally {
      await runner.release();
    }
  }
}
