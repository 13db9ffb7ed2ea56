import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Equal, IsNull, LessThan, MoreThan, Or } from 'typeorm';
import { Clock, cursorUuid, Database, QueryOf, toPage, toUuid } from '#platform';
import { showApiKey, type ApiKeyFilter, type ApiKeyPage } from './api-key.dto.js';
import { ApiKeyEntity } from './api-key.entity.js';
import { KeyRing } from './key-ring.js';

export class ListApiKeys extends QueryOf<{ filter: ApiKeyFilter }, ApiKeyPage>() {}

@QueryHandler(ListApiKeys)
export class ListApiKeysHandler implements IQueryHandler<ListApiKeys> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ filter }: ListApiKeys): Promise<ApiKeyPage> {
    const { account_id: accountId, kind, created_by: createdBy, cursor, limit } = filter;
    const common = {
      id: LessThan(cursorUuid('key', cursor)),
      ...(createdBy !== undefined && { created_by: toUuid(createdBy) }),
      ...(accountId !== undefined && { account_id: accountId }),
    };
    // An expired key is listed until it is revoked, so that whoever asks why it stopped can see.
    const where = [
      { ...common, kind: 'key' as const },
      { ...common, kind: 'session' as const, expires_at: MoreThan(this.clock.now()) },
      {
        ...common,
        kind: 'link' as const,
        expires_at: MoreThan(this.clock.now()),
        admin_key_tag: Or(IsNull(), Equal(this.keyRing.adminKeyTag)),
      },
    ].filter((each) => kind === undefined || each.kind === kind);
    const keys = await this.database.read(({ manager }) =>
      manager.find(ApiKeyEntity, { where, order: { id: 'DESC' }, take: limit + 1 }),
    );
    return toPage(keys.map(showApiKey), limit, (last) => last.id);
  }
}
