import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { readPayload } from '#deliveries';
import { Database, isId, NotFoundError, QueryOf } from '#platform';
import type { MessageDetail } from './message.dto.js';
import { readMessages, type MessageView } from './read-messages.js';

export class GetMessage extends QueryOf<ItemCall & { view: MessageView }, MessageDetail>() {}

@QueryHandler(GetMessage)
export class GetMessageHandler implements IQueryHandler<GetMessage> {
  constructor(private readonly database: Database) {}

  execute({ accountId, id, view }: GetMessage): Promise<MessageDetail> {
    return this.database.read(async (session) => {
      const [message] = isId('msg', id) ? await readMessages(session, [id], view) : [];
      if (message?.account_id !== accountId) throw new NotFoundError(`Account ${accountId} has no message ${id}.`);
      return { ...message, payload: await readPayload(session, id) };
    });
  }
}
