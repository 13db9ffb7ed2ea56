import { OWN_RETENTIONS } from '#accounts';
import { readPayloadUse } from '#messages';
import { arrayOf, type Session } from '#platform';

/** An account's `payload_retention`. */
export interface OwnRetention {
  accountId: string;
  retention: string;
}

export function readOwnRetentions(session: Session): Promise<OwnRetention[]> {
  return session.query(
    `SELECT account_id AS "accountId", payload_retention AS retention FROM ${OWN_RETENTIONS} AS r ORDER BY account_id`,
  );
}

export async function isStillInForce(session: Session, { accountId, retention }: OwnRetention): Promise<boolean> {
  const text = `SELECT FROM ${OWN_RETENTIONS} AS r WHERE account_id = $1 AND payload_retention = $2`;
  return (await session.query(text, [accountId, retention])).length > 0;
}

/** Those of these messages whose accounts have no retention of their own. */
export async function withoutOwnRetention(session: Session, messageIds: string[]): Promise<string[]> {
  if ((await session.query(`SELECT FROM ${OWN_RETENTIONS} AS r LIMIT 1`)).length === 0) return messageIds;
  const messages = await readPayloadUse(session, messageIds);
  const rows = await session.query<{ account_id: string }>(
    `SELECT account_id FROM ${OWN_RETENTIONS} AS r WHERE account_id = ANY($1::text[])`,
    [arrayOf('text', [...new Set(messages.map(({ accountId }) => accountId))])],
  );
  const exempt = new Set(rows.map((row) => row.account_id));
  return messages.flatMap(({ id, accountId }) => (exempt.has(accountId) ? [] : id));
}
