import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireOpenAccount } from '#accounts';
import { lockBodies, requireOpenEndpoint } from '#deliveries';
import { EventStore } from '#event-store';
import { ConflictError, isId, NotFoundError, toUuid } from '#platform';
import { Tracing } from '#tracing';
import { sendAgain, type StoredMessage } from './send-again.js';

/** A new delivery of one message to a chosen endpoint, whatever types that wants. Gives the delivery's id. */
export class ResendMessage extends Command<string> {
  constructor(
    readonly accountId: string,
    readonly messageId: string,
    readonly endpointId: string,
    readonly actor: string,
  ) {
    super();
  }
}

@CommandHandler(ResendMessage)
export class ResendMessageHandler implements ICommandHandler<ResendMessage> {
  constructor(
    private readonly store: EventStore,
    private readonly tracing: Tracing,
  ) {}

  execute({ accountId, messageId, endpointId, actor }: ResendMessage): Promise<string> {
    return this.store.write(async (tx) => {
      const [row] = await tx.query<Omit<StoredMessage, 'id'>>(
        'SELECT event, job_id, batch_id FROM messages WHERE id = $1 AND (account_id = $2) IS TRUE',
        [isId('msg', messageId) ? toUuid(messageId) : null, accountId],
      );
      if (!row) throw new NotFoundError('This account has no such message.');
      await requireOpenAccount(tx, accountId);
      const endpoint = await requireOpenEndpoint(tx, accountId, endpointId);
      const digests = await lockBodies(tx, [messageId]);
      const message = { ...row, id: messageId };
      const how = { accountId, actor, endpoint, source: 'resend', digests } as const;
      const [deliveryId] = await sendAgain(tx, [message], how, this.tracing);
      if (!deliveryId) throw new ConflictError('The message cannot be resent: its payload has been erased.');
      return deliveryId;
    });
  }
}
