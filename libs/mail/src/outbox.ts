import { ALERT_ADDRESSES } from '#accounts';
import { arrayOf, bulk, uuidOf, type Database, type Statement } from '#platform';
import { occasionOf, type Notice } from './notice.js';

const MOST_A_DAY = 10;
const QUIET_AFTER_A_MAIL = `interval '15 minutes'`;

const insertNotices = bulk(
  'insert-mail-notices',
  { id: 'uuid', account_id: 'text', notice: 'text' },
  ({ rows }) => `
    INSERT INTO mail_notices (id, account_id, notice)
    SELECT id, account_id, notice::jsonb FROM ${rows}
    WHERE EXISTS (SELECT FROM ${ALERT_ADDRESSES} AS a WHERE a.account_id = r.account_id OFFSET 0)
    ON CONFLICT DO NOTHING`,
);

const FIND_NEXT = `
  SELECT n.account_id AS "accountId",
    (SELECT alert_emails FROM ${ALERT_ADDRESSES} AS a WHERE a.account_id = n.account_id) AS "sealedAddresses",
    (SELECT json_agg(json_build_object('id', encode(uuid_send(id), 'hex'), 'notice', notice) ORDER BY notice->>'at')
     FROM mail_notices WHERE account_id = n.account_id AND sent_at IS NULL) AS unsent
  FROM (
    SELECT account_id FROM mail_notices AS n WHERE sent_at IS NULL AND due_at <= now() AND (
      SELECT count(DISTINCT sent_at) < ${MOST_A_DAY} AND (max(sent_at) > now() - ${QUIET_AFTER_A_MAIL}) IS NOT TRUE
      FROM mail_notices WHERE account_id = n.account_id AND sent_at > now() - interval '1 day'
    )
    ORDER BY due_at LIMIT 1
  ) AS n`;

export interface DueMail {
  accountId: string;
  /** Null if the account has lost its addresses since, or was closed. */
  sealedAddresses: Buffer | null;
  unsent: { id: string; notice: Notice }[];
}

/** Keeps those of accounts that have alert addresses, unless they have been told of the same occasion. */
export function keepNotices(notices: readonly (readonly [accountId: string, notice: Notice])[]): Statement {
  return insertNotices(
    notices.map(([accountId, notice]) => ({
      id: uuidOf(accountId, notice.endpointId ?? notice.origin, notice.kind, occasionOf(notice)),
      account_id: accountId,
      notice: JSON.stringify(notice),
    })),
  );
}

/** All that is unsent for one account that may have a mail now. */
export async function findDueMail(database: Database): Promise<DueMail | undefined> {
  return (await database.run<DueMail>({ name: 'find-due-mail', text: FIND_NEXT }))[0];
}

function update({ unsent }: DueMail, change: string): Statement {
  const ids = unsent.map(({ id }) => id);
  return { text: `UPDATE mail_notices SET ${change} WHERE id = ANY($1::uuid[])`, values: [arrayOf('uuid', ids)] };
}

export function markSent(mail: DueMail): Statement {
  return update(mail, 'sent_at = now()');
}

/** Lets other accounts' mail go first. */
export function postpone(mail: DueMail, seconds: number): Statement {
  return update(mail, `due_at = now() + interval '${seconds} seconds'`);
}

export const FORGET_OLD: Statement = { text: `DELETE FROM mail_notices WHERE sent_at < now() - interval '30 days'` };
