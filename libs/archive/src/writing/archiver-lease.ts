import { randomUUID } from 'node:crypto';
import type { Database } from '#platform';

const LEASE = `interval '10 seconds'`;
const RENEW_EVERY_MS = 2000;

const TAKE = `
  UPDATE archiver SET holder = $1, held_until = now() + ${LEASE}
  WHERE holder IS NULL OR holder = $1 OR held_until < now() RETURNING true`;

/**
 * Lets one process archive at a time. It is a row, because a session's lock does not pass through a pooler. It only
 * spares double work: two archivers at once would meet at the object's name, the segment's key and the deletion lock.
 */
export class ArchiverLease {
  private readonly holder = randomUUID();
  private renewal: NodeJS.Timeout | undefined;
  private renewing: Promise<unknown> = Promise.resolve();

  constructor(private readonly database: Database) {}

  /** False while another process has it. */
  async take(): Promise<boolean> {
    const take = (): Promise<unknown[]> => this.database.run({ text: TAKE, values: [this.holder] });
    if ((await take()).length === 0) return false;
    // If the database is away, the work itself fails and says so.
    this.renewal = setInterval(() => void (this.renewing = take().catch(() => undefined)), RENEW_EVERY_MS);
    return true;
  }

  /** `problem` is why the run failed, null if it did not, and undefined if it was stopped before that was known. */
  async release(problem: string | null | undefined): Promise<void> {
    clearInterval(this.renewal);
    await this.renewing;
    await this.database.run({
      text: 'UPDATE archiver SET holder = NULL, problem = CASE WHEN $2 THEN $3 ELSE problem END WHERE holder = $1',
      values: [this.holder, problem !== undefined, problem ?? null],
    });
  }

  /** A long run that makes headway should not go on showing the failure before it. */
  async clearProblem(): Promise<void> {
    await this.database.run({ text: 'UPDATE archiver SET problem = NULL WHERE problem IS NOT NULL' });
  }
}
