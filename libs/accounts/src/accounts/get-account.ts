import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Clock, Database } from '#platform';
import { requireAccount } from './account-rows.js';
import { showAccount, type Account } from './account.dto.js';

export class GetAccount extends Query<Account> {
  constructor(readonly accountId: string) {
    super();
  }
}

@QueryHandler(GetAccount)
export class GetAccountHandler implements IQueryHandler<GetAccount> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId }: GetAccount): Promise<Account> {
    return showAccount(await this.database.read((session) => requireAccount(session, accountId)), this.clock.now());
  }
}
