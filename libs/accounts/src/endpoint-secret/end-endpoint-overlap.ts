import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { changeEndpoint, lockEndpoint } from '../endpoints/endpoint-rows.js';
import { checkIfMatch } from '../etags.js';
import { overlapEnd, secretEtag } from '../secrets/secret-columns.js';

/** Stops an endpoint's previous secret from signing. Gives the secret's ETag as it then stands. */
export class EndEndpointOverlap extends Command<string> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly actor: string,
    readonly ifMatch?: string,
  ) {
    super();
  }
}

@CommandHandler(EndEndpointOverlap)
export class EndEndpointOverlapHandler implements ICommandHandler<EndEndpointOverlap> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, endpointId, actor, ifMatch }: EndEndpointOverlap): Promise<string> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, secretEtag(endpoint, tx.now), 'The secret');
      if (overlapEnd(endpoint, tx.now)) {
        await changeEndpoint(tx, endpoint, { type: 'EndpointSecretOverlapEnded', actor, data: {} });
      }
      return secretEtag(endpoint, tx.now);
    });
  }
}
