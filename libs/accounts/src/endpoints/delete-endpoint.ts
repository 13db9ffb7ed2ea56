import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { checkIfMatch } from '../etags.js';
import { changeEndpoint, endpointEtag, lockEndpoint } from './endpoint-rows.js';

export class DeleteEndpoint extends Command<void> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly actor: string,
    readonly ifMatch?: string,
  ) {
    super();
  }
}

@CommandHandler(DeleteEndpoint)
export class DeleteEndpointHandler implements ICommandHandler<DeleteEndpoint> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, endpointId, actor, ifMatch }: DeleteEndpoint): Promise<void> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, endpointEtag(endpoint), 'The endpoint');
      await changeEndpoint(tx, endpoint, { type: 'EndpointDeleted', actor, data: {} });
    });
  }
}
