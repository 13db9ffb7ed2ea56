import { isDeepStrictEqual } from 'node:util';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { urlMaskingFor, type CallerKey } from '#access';
import { EventStore, type Append } from '#event-store';
import { Cipher, Settings } from '#platform';
import { AddressPolicy, restoreMaskedPassword } from '#sender';
import { changeCredentials, readCredentials } from '../credentials/change-credentials.js';
import { changeOwnSecret } from '../endpoint-secret/own-secret.js';
import { checkIfMatch } from '../etags.js';
import type { EndpointUpdate } from '../events.js';
import { checkDestination, checkHeaders } from './check-destination.js';
import { disable } from './disable-endpoint.js';
import {
  appendEndpointEvent,
  endpointEtag,
  lockEndpoint,
  openHeaders,
  openUrl,
  saveEndpoint,
  sealHeaders,
  storeUrl,
} from './endpoint-rows.js';
import { showEndpoint, withWarnings, type EndpointChanges, type SavedEndpoint } from './endpoint.dto.js';
import type { EndpointEntity } from './endpoint.entity.js';

export class UpdateEndpoint extends Command<SavedEndpoint> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly changes: EndpointChanges,
    readonly caller: CallerKey,
    readonly ifMatch?: string,
  ) {
    super();
  }
}

@CommandHandler(UpdateEndpoint)
export class UpdateEndpointHandler implements ICommandHandler<UpdateEndpoint> {
  private readonly policy: AddressPolicy;

  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
    settings: Settings,
  ) {
    this.policy = new AddressPolicy(settings);
  }

  async execute({ accountId, endpointId, changes, caller, ifMatch }: UpdateEndpoint): Promise<SavedEndpoint> {
    const actor = caller.id;
    const credentials = readCredentials(changes, this.policy);
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      checkIfMatch(ifMatch, endpointEtag(endpoint), 'The endpoint');
      const { version: versionBefore, origin: originBefore } = endpoint;

      const data = {
        ...this.changeDestination(tx, endpoint, changes),
        ...changeCredentials(endpoint, credentials, originBefore, this.cipher),
        ...changeOwnSecret(endpoint, changes.secret, this.cipher),
        ...changeOptions(endpoint, changes),
      };
      if (Object.keys(data).length > 0) appendEndpointEvent(tx, endpoint, { type: 'EndpointUpdated', actor, data });
      if (changes.enabled === false && endpoint.enabled) disable(tx, endpoint, null, actor);
      if (changes.enabled === true && !endpoint.enabled) {
        Object.assign(endpoint, { enabled: true, disabledReason: null, cancellingBacklogSince: null });
        appendEndpointEvent(tx, endpoint, { type: 'EndpointEnabled', actor, data: {} });
      }

      if (endpoint.version > versionBefore || changes.auth) await saveEndpoint(tx, endpoint);
      return withWarnings(showEndpoint(endpoint, this.cipher, urlMaskingFor(caller.role), tx.now), changes, tx.now);
    });
  }

  /** Applies a new URL and headers, and returns what history may keep of them. */
  private changeDestination(tx: Append, endpoint: EndpointEntity, { url, headers }: EndpointChanges): EndpointUpdate {
    const data: EndpointUpdate = {};
    if (url === undefined) checkHeaders(headers);
    else {
      const current = openUrl(endpoint, this.cipher);
      const next = checkDestination(restoreMaskedPassword(url, current), headers, this.policy, current);
      if (next.href !== current) {
        Object.assign(endpoint, storeUrl(tx, endpoint.uuid, next, this.cipher));
        data.origin = next.origin;
        data.url_sha256 = next.sha256;
      }
    }
    if (headers !== undefined && !isDeepStrictEqual(headers ?? {}, openHeaders(endpoint, this.cipher))) {
      endpoint.sealedHeaders = sealHeaders(headers ?? {}, this.cipher);
      data.header_names = Object.keys(headers ?? {});
    }
    return data;
  }
}

/** Applies the other settings, and returns what history may keep of them. */
function changeOptions(
  endpoint: EndpointEntity,
  { event_types, rate_limit, ordered, description }: EndpointChanges,
): EndpointUpdate {
  const data: EndpointUpdate = {};
  const eventTypes = event_types && [...new Set(event_types)];
  if (eventTypes !== undefined && !isDeepStrictEqual(eventTypes, endpoint.eventTypes)) {
    data.event_types = endpoint.eventTypes = eventTypes;
  }
  if (rate_limit !== undefined && rate_limit !== endpoint.rateLimit) data.rate_limit = endpoint.rateLimit = rate_limit;
  if (ordered !== undefined && ordered !== endpoint.ordered) data.ordered = endpoint.ordered = ordered;
  if (description !== undefined && description !== endpoint.description) {
    endpoint.description = description;
    data.description_changed = true;
  }
  return data;
}
