import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { OnItem } from '#access';
import { EventStore } from '#event-store';
import { CommandOf } from '#platform';
import { checkIfMatch } from '../etags.js';
import { changeEndpoint, endpointEtag, lockEndpoint } from './endpoint-rows.js';

export class DeleteEndpoint extends CommandOf<OnItem>() {}

@CommandHandler(DeleteEndpoint)
export class DeleteEndpointHandler implements ICommandHandler<DeleteEndpoint> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, id: endpointId, actor, ifMatch }: DeleteEndpoint): Promise<void> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, endpointEtag(endpoint), 'The endpoint');
      await changeEndpoint(tx, endpoint, { type: 'EndpointDeleted', actor, data: {} });
    });
  }
}
