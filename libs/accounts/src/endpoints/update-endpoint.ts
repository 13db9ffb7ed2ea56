import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { urlMaskingFor, type ItemCall } from '#access';
import { EventStore } from '#event-store';
import { requireEventTypes } from '#event-types';
import { Cipher, CommandOf } from '#platform';
import { AddressPolicy } from '#sender';
import { checkIfMatch } from '../etags.js';
import { decideSettings } from './decide-settings.js';
import { changeEndpoint, endpointEtag, lockEndpoint, rememberUrl } from './endpoint-rows.js';
import { showEndpoint, withWarnings, type EndpointChanges, type SavedEndpoint } from './endpoint.dto.js';

export class UpdateEndpoint extends CommandOf<ItemCall & { changes: EndpointChanges }, SavedEndpoint>() {}

@CommandHandler(UpdateEndpoint)
export class UpdateEndpointHandler implements ICommandHandler<UpdateEndpoint> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
    private readonly policy: AddressPolicy,
  ) {}

  async execute({ accountId, id: endpointId, changes, caller, ifMatch }: UpdateEndpoint): Promise<SavedEndpoint> {
    const actor = caller.id;
    return this.eventStore.write(async (tx) => {
      await requireEventTypes(tx, 'event_types', changes.event_types);
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, endpointEtag(endpoint), 'The endpoint');
      const { data, values, url } = decideSettings(endpoint, changes, this.policy, this.cipher);
      if (values.url) rememberUrl(tx, endpoint, url, this.cipher);
      if (Object.keys(data).length > 0)
        await changeEndpoint(tx, endpoint, { type: 'EndpointUpdated', actor, data }, values);
      if (changes.enabled === false && endpoint.enabled) {
        await changeEndpoint(tx, endpoint, { type: 'EndpointDisabled', actor, data: { reason: null } });
      }
      if (changes.enabled === true && !endpoint.enabled) {
        await changeEndpoint(tx, endpoint, { type: 'EndpointEnabled', actor, data: {} });
      }
      // The same client is no change to history, but sealing it anew makes every process ask for a new token.
      if (changes.auth && endpoint.auth && !data.auth) {
        const resealed = this.cipher.seal(this.cipher.openText(endpoint.auth));
        await tx.query('UPDATE endpoints SET auth = $2 WHERE id = $1', [endpoint.id, resealed]);
      }
      return withWarnings(showEndpoint(endpoint, this.cipher, urlMaskingFor(caller), tx.now), changes, tx.now);
    });
  }
}
