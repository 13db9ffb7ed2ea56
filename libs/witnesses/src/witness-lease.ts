import { randomUUID } from 'node:crypto';
import type { Database } from '#platform';

const TAKE = `
  INSERT INTO witness_lease AS l (holder, held_until) VALUES ($1, now() + interval '10 seconds')
  ON CONFLICT (only_row) DO UPDATE SET holder = $1, held_until = excluded.held_until
  WHERE l.holder = $1 OR l.held_until < now() RETURNING true`;

/** Spares witnesses a call from every process. It guards nothing: two processes that ask at once do no harm. */
export class WitnessLease {
  private readonly holder = randomUUID();

  constructor(private readonly database: Database) {}

  /** Takes or renews it. False while another process has it. */
  async take(): Promise<boolean> {
    return (await this.database.run({ text: TAKE, values: [this.holder] })).length > 0;
  }

  async release(): Promise<void> {
    await this.database.run({ text: 'DELETE FROM witness_lease WHERE holder = $1', values: [this.holder] });
  }
}
