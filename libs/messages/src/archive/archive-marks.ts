import type { ArchivedStream } from '#event-store';
import { arrayOf, type Session, type Transaction } from '#platform';
import { BEGINS_MESSAGE } from '../store/message-rows.js';

/** Lets a reader of an account's messages find out that some which it had yet to read have left the table. */
export interface ArchiveMark {
  /** The highest position of a message that has left; 0 if none has. */
  readonly position: number;
  /** How many have left. It also grows when an old message, which had to stay, leaves after newer ones. */
  readonly count: number;
}

const RAISE_MARKS = `
  INSERT INTO archive_marks AS mark (account_id, position, message_count)
  SELECT account_id, max(position), count(*) FROM unnest($1::text[], $2::bigint[]) AS gone (account_id, position)
  GROUP BY account_id
  ON CONFLICT (account_id) DO UPDATE
  SET position = greatest(mark.position, excluded.position), message_count = mark.message_count + excluded.message_count`;

/** Call it in the transaction that deletes these streams. */
export function raiseArchiveMarks(tx: Transaction, deleted: readonly ArchivedStream[]): void {
  const firsts = deleted.flatMap(({ events }) => events.filter(BEGINS_MESSAGE.test));
  if (firsts.length === 0) return;
  const accountIds = firsts.map(({ accountId }) => accountId);
  tx.send({ text: RAISE_MARKS, values: [arrayOf('text', accountIds), firsts.map(({ position }) => position)] });
}

export async function readArchiveMark(session: Session, accountId: string): Promise<ArchiveMark> {
  const [mark] = await session.query<ArchiveMark>(
    'SELECT position::float8, message_count::float8 AS count FROM archive_marks WHERE account_id = $1',
    [accountId],
  );
  return mark ?? { position: 0, count: 0 };
}
