import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { OnItem } from '#access';
import { EventStore } from '#event-store';
import { Cipher, CommandOf } from '#platform';
import type { UrlMasking } from '#sender';
import { changeEndpoint, lockEndpoint } from '../endpoints/endpoint-rows.js';
import { showEndpoint, type Endpoint } from '../endpoints/endpoint.dto.js';
import type { EndpointEvent } from '../events.js';
import { decidePause, type PauseRequest } from './pause.js';

export class ChangeEndpointPause extends CommandOf<
  OnItem & { request: PauseRequest; masking?: UrlMasking },
  Endpoint
>() {}

@CommandHandler(ChangeEndpointPause)
export class ChangeEndpointPauseHandler implements ICommandHandler<ChangeEndpointPause> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({
    accountId,
    id: endpointId,
    request,
    actor: caller,
    masking = 'credentials',
  }: ChangeEndpointPause): Promise<Endpoint> {
    return this.eventStore.write(async (tx) => {
      const endpoint = await lockEndpoint(tx, accountId, endpointId);
      for (const { actor, terms } of decidePause(endpoint, request, caller, tx.now)) {
        const event: EndpointEvent = terms
          ? { type: 'EndpointPaused', data: terms }
          : { type: 'EndpointResumed', data: {} };
        await changeEndpoint(tx, endpoint, { ...event, actor });
      }
      return showEndpoint(endpoint, this.cipher, masking, tx.now);
    });
  }
}
