import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { readPayload } from '#deliveries';
import { Database, isId, NotFoundError } from '#platform';
import type { MessageDetail } from './message.dto.js';
import { readMessages, type MessageView } from './read-messages.js';

export class GetMessage extends Query<MessageDetail> {
  constructor(
    readonly accountId: string,
    readonly messageId: string,
    readonly view: MessageView,
  ) {
    super();
  }
}

@QueryHandler(GetMessage)
export class GetMessageHandler implements IQueryHandler<GetMessage> {
  constructor(private readonly database: Database) {}

  execute({ accountId, messageId: id, view }: GetMessage): Promise<MessageDetail> {
    return this.database.read(async (session) => {
      const [message] = isId('msg', id) ? await readMessages(session, [id], view) : [];
      if (message?.account_id !== accountId) throw new NotFoundError(`Account ${accountId} has no message ${id}.`);
      return { ...message, payload: await readPayload(session, id) };
    });
  }
}
