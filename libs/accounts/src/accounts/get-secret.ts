import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Cipher, Clock, Database } from '#platform';
import { requireAccount } from './account-rows.js';
import { showSecret, type Secret } from './account.dto.js';

export class GetSecret extends Query<Secret> {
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

  async execute({ accountId }: GetSecret): Promise<Secret> {
    const account = await this.database.read((session) => requireAccount(session, accountId));
    return showSecret(account, this.cipher, this.clock.now());
  }
}
