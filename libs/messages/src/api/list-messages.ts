import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { requireAccount } from '#accounts';
import { idBounds, loadDeliveries } from '#deliveries';
import { requireEventTypes } from '#event-types';
import { checkPaging, Database, fromUuid, invalidField, isId, QueryOf, toPage, toUuid, type Session } from '#platform';
import { matchMessages } from '../store/match-messages.js';
import { isOfJob } from '../store/message-rows.js';
import type { MessagePage, MessageQuery } from './message.dto.js';
import { readMessages, type MessageView } from './read-messages.js';

/** `IS TRUE` hides these from the planner, so that it stays on the index of the job or batch. */
const OTHER_FILTERS = `(
  account_id = coalesce($2, account_id) AND status = coalesce($3, status) AND event = coalesce($4, event)
  AND id >= $5 AND id < $6
) IS TRUE`;

const MATCH_JOB = `
  WITH of_job AS MATERIALIZED (SELECT * FROM messages WHERE ${isOfJob('$1::text')})
  SELECT id FROM of_job WHERE ${OTHER_FILTERS} AND ($8::text IS NULL OR batch_id = $8) ORDER BY id DESC LIMIT $7`;

/** Written as a range of `messages_by_batch`: with `batch_id =`, the primary key would give the same order. */
const MATCH_BATCH = `
  SELECT id FROM messages WHERE batch_id >= $1 AND (batch_id, id) < ($1, $6::uuid) AND ${OTHER_FILTERS}
  ORDER BY batch_id DESC, id DESC LIMIT $7`;

const MATCH_ID = `SELECT id FROM messages WHERE id = $1 AND ${OTHER_FILTERS} LIMIT $7`;

export class ListMessages extends QueryOf<AccountCall & { filter: MessageQuery; view: MessageView }, MessagePage>() {}

@QueryHandler(ListMessages)
export class ListMessagesHandler implements IQueryHandler<ListMessages> {
  constructor(private readonly database: Database) {}

  execute({ accountId, filter, view }: ListMessages): Promise<MessagePage> {
    return this.database.list(async (session) => {
      const page = await readMessagePage(session, accountId, filter, view);
      if (page.data.length === 0) await requireAccount(session, accountId);
      return page;
    });
  }
}

export async function readMessagePage(
  session: Session,
  accountId: string | null,
  filter: MessageQuery,
  view: MessageView,
): Promise<MessagePage> {
  checkPaging('msg', filter);
  await requireEventTypes(session, 'event', filter.event);
  const messages = await readMessages(session, await matchIds(session, accountId, filter), view);
  return toPage(messages, filter.limit, (last) => last.id);
}

async function matchIds(session: Session, accountId: string | null, filter: MessageQuery): Promise<string[]> {
  const { q, job_id, batch_id, status, event, limit } = filter;
  const shared = [accountId, status, event, ...idBounds(filter), limit + 1];
  const match = async (text: string, values: unknown[]): Promise<string[]> =>
    (await session.query<{ id: string }>(text, values)).map(({ id }) => fromUuid('msg', id));

  if (q !== undefined) {
    if (job_id !== undefined || batch_id !== undefined) {
      throw invalidField('q', 'cannot be used together with job_id or batch_id');
    }
    // A producer may choose any text for a job or batch, so every kind of id is tried, whatever the text looks like.
    const found: string[] = [];
    for (const id of spellingsOf(q)) {
      found.push(...(await match(MATCH_JOB, [id, ...shared, null])), ...(await match(MATCH_BATCH, [id, ...shared])));
    }
    const messageId = await messageNamedBy(session, q.trim());
    if (messageId) found.push(...(await match(MATCH_ID, [toUuid(messageId), ...shared])));
    return [...new Set(found)]
      .sort()
      .reverse()
      .slice(0, limit + 1);
  }
  if (job_id !== undefined) return match(MATCH_JOB, [job_id, ...shared, batch_id]);
  if (batch_id !== undefined) return match(MATCH_BATCH, [batch_id, ...shared]);
  if (accountId !== null)
    return matchMessages(session, { ...filter, accountId, events: event ? [event] : undefined }, limit + 1);
  throw invalidField('job_id', 'or batch_id or q is required to search across accounts');
}

/** Spaces around a pasted id are seldom meant, though a producer's id may have them. */
export function spellingsOf(q: string): string[] {
  return [...new Set([q, q.trim()])];
}

/** The message that has this id, or that the delivery with this id carries. */
async function messageNamedBy(session: Session, id: string): Promise<string | undefined> {
  if (isId('msg', id)) return id;
  return isId('dlv', id) ? (await loadDeliveries(session, [id]))[0]?.delivery.messageId : undefined;
}
