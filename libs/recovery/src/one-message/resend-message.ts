import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { requireOpenAccount } from '#accounts';
import { requireOpenEndpoint } from '#deliveries';
import { EventStore } from '#event-store';
import { CommandOf, ConflictError } from '#platform';
import { readJourneys } from '../journeys.js';
import { Resender } from '../resender.js';
import { requireMessage } from './require-message.js';

/** A new delivery of one message to a chosen endpoint, whatever types that wants. Gives the delivery's id. */
export class ResendMessage extends CommandOf<ItemCall & { endpointId: string }, string>() {}

@CommandHandler(ResendMessage)
export class ResendMessageHandler implements ICommandHandler<ResendMessage> {
  constructor(
    private readonly store: EventStore,
    private readonly resender: Resender,
  ) {}

  execute({ accountId, id: messageId, endpointId, actor }: ResendMessage): Promise<string> {
    return this.store.write(async (tx) => {
      await requireMessage(tx, accountId, messageId);
      await requireOpenAccount(tx, accountId);
      await requireOpenEndpoint(tx, accountId, endpointId);
      const journeys = await readJourneys({ tx, locking: true }, [{ messageId, endpointId }]);
      const sendings = journeys.map((journey) => ({ journey, remedy: 'new delivery' as const }));
      const [deliveryId] = await this.resender.send(tx, sendings, actor, 'resend');
      if (!deliveryId) throw new ConflictError('The message cannot be resent: its payload has been erased.');
      return deliveryId;
    });
  }
}
