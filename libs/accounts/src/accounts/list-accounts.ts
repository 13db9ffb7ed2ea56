import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { checkCursor, Clock, Database, QueryOf, toPage } from '#platform';
import { ALERTS_ACCOUNT } from './account-id.js';
import { showAccount, type AccountFilter, type AccountPage } from './account.dto.js';
import { AccountEntity } from './account.entity.js';

/** The time of creation in milliseconds, then the id, which orders accounts made in the same one. */
const CURSOR = /^\d{1,14}_[\w.:-]{1,128}$/;

export class ListAccounts extends QueryOf<{ filter: AccountFilter }, AccountPage>() {}

@QueryHandler(ListAccounts)
export class ListAccountsHandler implements IQueryHandler<ListAccounts> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ filter: { q, cursor, limit } }: ListAccounts): Promise<AccountPage> {
    const accounts = await this.database.read(({ manager }) => {
      const query = manager.createQueryBuilder(AccountEntity, 'a').where('a.id <> :alerts', { alerts: ALERTS_ACCOUNT });
      if (q) {
        // No index can find a part, but tens of thousands of accounts are read in milliseconds.
        const part = `%${q.trim().replaceAll(/[\\%_]/g, '\\$&')}%`;
        query.andWhere('(a.id ILIKE :part OR a.name ILIKE :part)', { part });
      }
      if (cursor !== undefined) {
        const split = checkCursor(cursor, CURSOR).indexOf('_');
        const last = { time: new Date(Number(cursor.slice(0, split))), id: cursor.slice(split + 1) };
        query.andWhere('(a.created_at, a.id) < (:time, :id)', last);
      }
      return query
        .orderBy({ 'a.created_at': 'DESC', 'a.id': 'DESC' })
        .limit(limit + 1)
        .getMany();
    });
    const shown = accounts.map((account) => showAccount(account, this.clock.now()));
    return toPage(shown, limit, (last) => `${last.created_at.getTime()}_${last.id}`);
  }
}
