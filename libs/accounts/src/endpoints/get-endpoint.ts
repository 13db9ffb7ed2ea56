import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Cipher, Clock, Database } from '#platform';
import type { UrlMasking } from '#sender';
import { requireEndpoint } from './endpoint-rows.js';
import { showEndpoint, type Endpoint } from './endpoint.dto.js';

export class GetEndpoint extends Query<Endpoint> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    readonly masking: UrlMasking,
  ) {
    super();
  }
}

@QueryHandler(GetEndpoint)
export class GetEndpointHandler implements IQueryHandler<GetEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, endpointId, masking }: GetEndpoint): Promise<Endpoint> {
    const endpoint = await this.database.read((session) => requireEndpoint(session, accountId, endpointId));
    return showEndpoint(endpoint, this.cipher, masking, this.clock.now());
  }
}
