import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { IsNull, LessThan } from 'typeorm';
import type { AccountCall } from '#access';
import { Cipher, Clock, cursorUuid, Database, QueryOf, toPage, type PageParams } from '#platform';
import { requireAccount } from '../accounts/account-rows.js';
import { showEndpoint, type EndpointPage } from './endpoint.dto.js';
import { EndpointEntity } from './endpoint.entity.js';

export class ListEndpoints extends QueryOf<AccountCall & { page: PageParams }, EndpointPage>() {}

@QueryHandler(ListEndpoints)
export class ListEndpointsHandler implements IQueryHandler<ListEndpoints> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  execute({ accountId, page: { cursor, limit }, masking }: ListEndpoints): Promise<EndpointPage> {
    return this.database.read(async (session) => {
      const endpoints = await session.manager.find(EndpointEntity, {
        where: { account_id: accountId, deleted_at: IsNull(), id: LessThan(cursorUuid('ep', cursor)) },
        order: { id: 'DESC' },
        take: limit + 1,
      });
      if (endpoints.length === 0) await requireAccount(session, accountId);
      const shown = endpoints.map((endpoint) => showEndpoint(endpoint, this.cipher, masking, this.clock.now()));
      return toPage(shown, limit, (last) => last.id);
    });
  }
}
