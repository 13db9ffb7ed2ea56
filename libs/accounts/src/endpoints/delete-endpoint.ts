import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append } from '#event-store';
import { NO_CREDENTIALS } from '../credentials/stored-credentials.js';
import { NO_OWN_SECRET } from '../endpoint-secret/own-secret.js';
import { checkIfMatch } from '../etags.js';
import { NOT_PAUSED } from '../pause/pause.js';
import { appendEndpointEvent, endpointEtag, lockEndpoint, saveEndpoint } from './endpoint-rows.js';
import type { EndpointEntity } from './endpoint.entity.js';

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

/** The caller holds the account's lock. The sweep cancels what is still due. */
export async function deleteEndpoint(tx: Append, endpoint: EndpointEntity, actor: string): Promise<void> {
  appendEndpointEvent(tx, endpoint, { type: 'EndpointDeleted', actor, data: {} });
  await saveEndpoint(tx, {
    ...endpoint,
    sealedUrl: null,
    sealedHeaders: null,
    ...NO_CREDENTIALS,
    ...NO_OWN_SECRET,
    description: null,
    enabled: false,
    ...NOT_PAUSED,
    cancellingBacklogSince: tx.now,
    deletedAt: tx.now,
  });
}

@CommandHandler(DeleteEndpoint)
export class DeleteEndpointHandler implements ICommandHandler<DeleteEndpoint> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, endpointId, actor, ifMatch }: DeleteEndpoint): Promise<void> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, endpointEtag(endpoint), 'The endpoint');
      await deleteEndpoint(tx, endpoint, actor);
    });
  }
}
