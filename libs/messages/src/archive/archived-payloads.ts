import { idBounds } from '#deliveries';
import { arrayOf, fromUuid, type Session, type Statement } from '#platform';
import { matchMessages, type MessageFilter } from '../store/match-messages.js';
import { ALL_DELIVERY_IDS, FIRST_DELIVERY_IDS } from '../store/message-rows.js';
import { readMessageUse, type MessageUse } from '../store/messages-in-use.js';

// A message's payload and responses stay when it is archived, until they are erased. Readers here ask `messages`
// first: one that is archived between their two statements is then found by the second.

/** For messages that have a body, while they and their deliveries still have rows. */
export function keepPayloads(messageIds: readonly string[]): Statement {
  return {
    text: `INSERT INTO archived_payloads (id, account_id, delivery_ids)
           SELECT m.id, m.account_id, nullif(${ALL_DELIVERY_IDS}, ARRAY[m.id]) FROM messages AS m
           WHERE m.id = ANY($1::uuid[]) ON CONFLICT DO NOTHING`,
    values: [arrayOf('uuid', messageIds)],
  };
}

/** Call it in the transaction that erases these messages. */
export function forgetPayloads(messageIds: readonly string[]): Statement {
  return { text: 'DELETE FROM archived_payloads WHERE id = ANY($1::uuid[])', values: [arrayOf('uuid', messageIds)] };
}

/** Those of these messages that are archived and not erased. */
export async function readArchivedPayloads(session: Session, messageIds: readonly string[]): Promise<MessageUse[]> {
  if (messageIds.length === 0) return [];
  const rows = await session.query<{ id: string; account_id: string; delivery_ids: string[] }>(
    `SELECT id, account_id, ${FIRST_DELIVERY_IDS} AS delivery_ids FROM archived_payloads AS m WHERE id = ANY($1::uuid[])`,
    [arrayOf('uuid', messageIds)],
  );
  return rows.map(({ id, account_id, delivery_ids }) => ({
    id: fromUuid('msg', id),
    accountId: account_id,
    deliveryIds: delivery_ids.map((uuid) => fromUuid('dlv', uuid)),
    inUse: false,
  }));
}

/** As `readMessageUse`, with the archived messages that are not erased. */
export async function readPayloadUse(session: Session, messageIds: readonly string[]): Promise<MessageUse[]> {
  const here = await readMessageUse(session, messageIds);
  if (here.length === messageIds.length) return here;
  const all = [...here, ...(await readArchivedPayloads(session, messageIds))];
  return [...new Map(all.map((use) => [use.id, use])).values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The newest of an account's messages that may have something to erase, archived or not. */
export async function matchErasable(
  session: Session,
  filter: Omit<MessageFilter, 'status' | 'events'>,
  limit: number,
): Promise<string[]> {
  const here = await matchMessages(session, filter, limit);
  const archived = await session.query<{ id: string }>(
    // As a range of the index by account: with `account_id =`, the primary key would give the same order.
    `SELECT id FROM archived_payloads WHERE (account_id, id) >= ($1, $2::uuid) AND (account_id, id) < ($1, $3::uuid)
     ORDER BY account_id DESC, id DESC LIMIT $4`,
    [filter.accountId, ...idBounds(filter), limit],
  );
  return [...new Set([...here, ...archived.map(({ id }) => fromUuid('msg', id))])].sort().reverse().slice(0, limit);
}
