import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { IsNull } from 'typeorm';
import { urlMaskingFor, type CallerKey } from '#access';
import { EventStore } from '#event-store';
import { Cipher, ConflictError, newId, Settings, toUuid } from '#platform';
import { AddressPolicy } from '#sender';
import { lockAccount } from '../accounts/account-rows.js';
import { changeCredentials, readCredentials } from '../credentials/change-credentials.js';
import { NO_CREDENTIALS } from '../credentials/stored-credentials.js';
import { changeOwnSecret, NO_OWN_SECRET } from '../endpoint-secret/own-secret.js';
import { NOT_PAUSED } from '../pause/pause.js';
import { checkDestination } from './check-destination.js';
import { appendEndpointEvent, sealHeaders, storeUrl } from './endpoint-rows.js';
import { showEndpoint, withWarnings, type NewEndpoint, type SavedEndpoint } from './endpoint.dto.js';
import { EndpointEntity } from './endpoint.entity.js';

export const MOST_ENDPOINTS = 50;

export class CreateEndpoint extends Command<SavedEndpoint> {
  constructor(
    readonly accountId: string,
    readonly input: NewEndpoint,
    readonly caller: CallerKey,
  ) {
    super();
  }
}

@CommandHandler(CreateEndpoint)
export class CreateEndpointHandler implements ICommandHandler<CreateEndpoint> {
  private readonly policy: AddressPolicy;

  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
    settings: Settings,
  ) {
    this.policy = new AddressPolicy(settings);
  }

  async execute({ accountId, input, caller }: CreateEndpoint): Promise<SavedEndpoint> {
    const url = checkDestination(input.url, input.headers, this.policy);
    const headers = input.headers ?? {};
    const credentials = readCredentials(input, this.policy);
    return this.eventStore.write(async (tx) => {
      // The account's lock makes the count hold until the commit.
      await lockAccount(tx, accountId);
      if ((await tx.manager.countBy(EndpointEntity, { accountId, deletedAt: IsNull() })) >= MOST_ENDPOINTS) {
        throw new ConflictError(`An account may have at most ${MOST_ENDPOINTS} endpoints. Delete one first.`);
      }

      const uuid = toUuid(newId('ep', tx.now));
      const endpoint: EndpointEntity = {
        uuid,
        accountId,
        ...storeUrl(tx, uuid, url, this.cipher),
        sealedHeaders: sealHeaders(headers, this.cipher),
        ...NO_CREDENTIALS,
        ...NO_OWN_SECRET,
        ordered: input.ordered ?? false,
        eventTypes: input.event_types ? [...new Set(input.event_types)] : null,
        enabled: input.enabled ?? true,
        description: input.description ?? null,
        rateLimit: input.rate_limit ?? null,
        disabledReason: null,
        ...NOT_PAUSED,
        cancellingBacklogSince: null,
        deletedAt: null,
        version: 0,
        createdAt: tx.now,
        updatedAt: tx.now,
      };
      const data = {
        origin: url.origin,
        url_sha256: url.sha256,
        event_types: endpoint.eventTypes,
        enabled: endpoint.enabled,
        rate_limit: endpoint.rateLimit,
        header_names: Object.keys(headers),
        ...(endpoint.ordered && { ordered: true }),
        ...changeCredentials(endpoint, credentials, url.origin, this.cipher),
        ...changeOwnSecret(endpoint, input.secret, this.cipher),
      };
      appendEndpointEvent(tx, endpoint, { type: 'EndpointCreated', actor: caller.id, data });
      await tx.manager.insert(EndpointEntity, endpoint);
      return withWarnings(showEndpoint(endpoint, this.cipher, urlMaskingFor(caller.role), tx.now), input, tx.now);
    });
  }
}
