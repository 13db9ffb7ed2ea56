import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { IsNull } from 'typeorm';
import { urlMaskingFor, type AccountCall } from '#access';
import { EventStore } from '#event-store';
import { requireEventTypes } from '#event-types';
import { Cipher, CommandOf, ConflictError, newId, toUuid } from '#platform';
import { AddressPolicy } from '#sender';
import { lockAccount } from '../accounts/account-rows.js';
import { decideSettings } from './decide-settings.js';
import { changeEndpoint, rememberUrl } from './endpoint-rows.js';
import { showEndpoint, withWarnings, type NewEndpoint, type SavedEndpoint } from './endpoint.dto.js';
import { EndpointEntity } from './endpoint.entity.js';
import { blankEndpoint } from './evolve-endpoint.js';

export const MOST_ENDPOINTS = 50;

export class CreateEndpoint extends CommandOf<AccountCall & { input: NewEndpoint }, SavedEndpoint>() {}

@CommandHandler(CreateEndpoint)
export class CreateEndpointHandler implements ICommandHandler<CreateEndpoint> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
    private readonly policy: AddressPolicy,
  ) {}

  async execute({ accountId, input, caller }: CreateEndpoint): Promise<SavedEndpoint> {
    const { data: settings, values, url } = decideSettings(null, input, this.policy, this.cipher);
    return this.eventStore.write(async (tx) => {
      await requireEventTypes(tx, 'event_types', input.event_types);
      // The account's lock makes the count hold until the commit.
      await lockAccount(tx, accountId);
      if (
        (await tx.manager.countBy(EndpointEntity, { account_id: accountId, deleted_at: IsNull() })) >= MOST_ENDPOINTS
      ) {
        throw new ConflictError(`An account may have at most ${MOST_ENDPOINTS} endpoints. Delete one first.`);
      }

      const endpoint = blankEndpoint(toUuid(newId('ep', tx.now)), accountId, tx.now);
      delete settings.description_changed;
      const always = { origin: url.origin, url_sha256: url.sha256, event_types: null, enabled: input.enabled ?? true };
      const data = { ...always, rate_limit: null, header_names: [], ...settings };
      rememberUrl(tx, endpoint, url, this.cipher);
      await changeEndpoint(tx, endpoint, { type: 'EndpointCreated', actor: caller.id, data }, values);
      return withWarnings(showEndpoint(endpoint, this.cipher, urlMaskingFor(caller), tx.now), input, tx.now);
    });
  }
}
