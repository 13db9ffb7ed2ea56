import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { Cipher, Clock, Database, QueryOf } from '#platform';
import { requireEndpoint } from './endpoint-rows.js';
import { showEndpoint, type Endpoint } from './endpoint.dto.js';

export class GetEndpoint extends QueryOf<ItemCall, Endpoint>() {}

@QueryHandler(GetEndpoint)
export class GetEndpointHandler implements IQueryHandler<GetEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, id: endpointId, masking }: GetEndpoint): Promise<Endpoint> {
    const endpoint = await this.database.read((session) => requireEndpoint(session, accountId, endpointId));
    return showEndpoint(endpoint, this.cipher, masking, this.clock.now());
  }
}
