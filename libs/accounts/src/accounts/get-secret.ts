import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Cipher, Clock, Database } from '#platform';
import type { Tagged } from '../etags.js';
import { requireAccount } from './account-rows.js';
import { secretEtag, showSecret, type Secret } from './account.dto.js';

export class GetSecret extends Query<Tagged<Secret>> {
  constructor(readonly accountId: string) {
    super();
  }
}

@QueryHandler(GetSecret)
export class GetSecretHandler implements IQueryHandler<GetSecret> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId }: GetSecret): Promise<Tagged<Secret>> {
    const account = await this.database.read((session) => requireAccount(session, accountId));
    const now = this.clock.now();
    return { body: showSecret(account, this.cipher, now), etag: secretEtag(account, now) };
  }
}
