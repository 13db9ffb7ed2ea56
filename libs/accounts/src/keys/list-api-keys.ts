import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { IsNull, LessThan, MoreThan, Or } from 'typeorm';
import { Clock, cursorUuid, Database, toPage, toUuid } from '#platform';
import { showApiKey, type ApiKeyFilter, type ApiKeyPage } from './api-key.dto.js';
import { ApiKeyEntity } from './api-key.entity.js';

export class ListApiKeys extends Query<ApiKeyPage> {
  constructor(readonly filter: ApiKeyFilter) {
    super();
  }
}

@QueryHandler(ListApiKeys)
export class ListApiKeysHandler implements IQueryHandler<ListApiKeys> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ filter }: ListApiKeys): Promise<ApiKeyPage> {
    const { account_id: accountId, kind, created_by: createdBy, cursor, limit } = filter;
    const expiry = { key: IsNull(), link: MoreThan(this.clock.now()) };
    const where = {
      uuid: LessThan(cursorUuid('key', cursor)),
      expiresAt: kind ? expiry[kind] : Or(expiry.key, expiry.link),
      ...(createdBy !== undefined && { createdBy: toUuid(createdBy) }),
      ...(accountId !== undefined && { accountId }),
    };
    const keys = await this.database.read(({ manager }) =>
      manager.find(ApiKeyEntity, { where, order: { uuid: 'DESC' }, take: limit + 1 }),
    );
    return toPage(keys.map(showApiKey), limit, (last) => last.id);
  }
}
