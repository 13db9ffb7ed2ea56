import type pg from 'pg';
import type { EntityManager } from 'typeorm';
import type { Statement } from './bulk.js';
import type { DatabaseConnection } from './connection.js';

export interface Session {
  /** TypeORM on this connection. In a transaction, avoid `save` and `remove`, which commit on their own. */
  readonly manager: EntityManager;
  query<Row = unknown>(statement: Statement | string, values?: unknown[]): Promise<Row[]>;
}

export interface Transaction extends Session {
  /** Runs the statement in its turn without waiting for the answer. If it fails, the transaction does. */
  send(statement: Statement): void;
}

/** One checked-out connection. Statements issued in one turn of the event loop leave in one write. */
export class PipelinedSession implements Transaction {
  /** The first error: every later statement of an aborted transaction fails only because of it. */
  failure: unknown = null;

  constructor(
    private readonly connection: DatabaseConnection,
    readonly manager: EntityManager,
  ) {}

  query<Row>(statement: Statement | string, values?: unknown[]): Promise<Row[]> {
    const rows = this.submit(typeof statement === 'string' ? { text: statement, values } : statement).then(
      (result) => result.rows as Row[],
    );
    // A caller may issue several statements and leave at the first failure.
    rows.catch(() => undefined);
    return rows;
  }

  send(statement: Statement): void {
    void this.submit(statement);
  }

  async commit(): Promise<void> {
    // Postgres answers COMMIT in an aborted transaction with ROLLBACK, not with an error.
    const { command } = await this.submit({ text: 'COMMIT' });
    if (command !== 'COMMIT') throw new Error('the transaction was rolled back');
  }

  private submit({ name, text, values }: Statement): Promise<pg.QueryResult> {
    this.connection.gatherWrites();
    // A pooler may give the next transaction a server session that has not prepared the statement.
    const result = this.connection.query({ name: this.connection.server.direct ? name : undefined, text, values });
    result.catch((error: unknown) => (this.failure ??= error));
    return result;
  }
}
