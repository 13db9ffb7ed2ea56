import { randomUUID } from 'node:crypto';
import type { Database } from '../database/database.js';
import { SqlMigration } from '../database/sql-migration.js';

const RENEW_EVERY_MS = 2000;

const TAKE = `
  INSERT INTO task_leases AS l (name, holder, held_until) VALUES ($1, $2, now() + interval '10 seconds')
  ON CONFLICT (name) DO UPDATE SET holder = $2, held_until = excluded.held_until
  WHERE l.holder = $2 OR l.held_until < now() RETURNING true`;

export class CreateTaskLeases1799100000000 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE task_leases (
      name text COLLATE "C" PRIMARY KEY,
      holder uuid NOT NULL,
      held_until timestamptz NOT NULL
    );`;
}

/** Lets one process at a time do the work of that name. It is a row, because a session's lock does not pass through a pooler. */
export class Lease {
  private readonly holder = randomUUID();
  private renewal: NodeJS.Timeout | undefined;
  private renewing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly name: string,
  ) {}

  /** False while another process has it. Once taken, it is renewed until it is released. */
  async take(): Promise<boolean> {
    const isOurs = await this.renew();
    // If the database is away, the work itself fails and says so.
    if (isOurs)
      this.renewal ??= setInterval(() => void (this.renewing = this.renew().catch(() => false)), RENEW_EVERY_MS);
    return isOurs;
  }

  /** Never rejects: a lease that cannot be given back runs out. */
  async release(): Promise<void> {
    if (!this.renewal) return;
    clearInterval(this.renewal);
    this.renewal = undefined;
    await this.renewing;
    const text = 'DELETE FROM task_leases WHERE name = $1 AND holder = $2';
    await this.database.run({ text, values: [this.name, this.holder] }).catch(() => undefined);
  }

  private async renew(): Promise<boolean> {
    return (await this.database.run({ text: TAKE, values: [this.name, this.holder] })).length > 0;
  }
}
