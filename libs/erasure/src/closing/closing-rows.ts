import type { Append } from '#event-store';
import type { Database } from '#platform';

/** How far the erasure of a closed account has come. It goes in passes over its messages, newest first. */
export interface Closing {
  accountId: string;
  /** Who closed it. */
  actor: string;
  closedAt: Date;
  /** When this pass may begin. */
  passAt: Date;
  /** Earlier passes have erased all that is older. Null in the first. */
  since: Date | null;
  /** The last message that this pass has dealt with. */
  cursor: string | null;
  /** The time of the oldest message that this pass had to spare. */
  oldestSpared: Date | null;
}

/** What to do if another transaction is erasing a chunk of the same account. */
export type IfBusy = 'wait' | 'skip';

export function beginClosing(tx: Append, accountId: string, actor: string): void {
  tx.send({
    text: 'INSERT INTO closings (account_id, actor, closed_at, pass_at) VALUES ($1, $2, $3, $3)',
    values: [accountId, actor, tx.now],
  });
}

/** Undefined if the erasure has ended, or its next pass may not begin yet. */
export async function lockClosing(tx: Append, accountId: string, ifBusy: IfBusy): Promise<Closing | undefined> {
  const [closing] = await tx.query<Closing>(
    `SELECT account_id AS "accountId", actor, closed_at AS "closedAt", pass_at AS "passAt", since, cursor,
       oldest_spared AS "oldestSpared"
     FROM closings WHERE account_id = $1 AND (since IS NULL OR pass_at <= $2)
     FOR UPDATE ${ifBusy === 'skip' ? 'SKIP LOCKED' : ''}`,
    [accountId, tx.now],
  );
  return closing;
}

export function saveClosing(tx: Append, { accountId, passAt, since, cursor, oldestSpared }: Closing): void {
  tx.send({
    text: 'UPDATE closings SET pass_at = $2, since = $3, cursor = $4, oldest_spared = $5 WHERE account_id = $1',
    values: [accountId, passAt, since, cursor, oldestSpared],
  });
}

export function endClosing(tx: Append, accountId: string): void {
  tx.send({ text: 'DELETE FROM closings WHERE account_id = $1', values: [accountId] });
}

export async function findDueClosings(database: Database): Promise<string[]> {
  const text = 'SELECT account_id FROM closings WHERE pass_at <= now() ORDER BY pass_at LIMIT 100';
  return (await database.run<{ account_id: string }>({ name: 'find-due-closings', text })).map((row) => row.account_id);
}

/** 0 if every closed account is erased. */
export async function oldestClosingSeconds(database: Database): Promise<number> {
  const text = `SELECT greatest(date_part('epoch', now() - min(closed_at)), 0) AS seconds FROM closings`;
  const [row] = await database.read((session) => session.query<{ seconds: number }>(text));
  return row?.seconds ?? 0;
}
