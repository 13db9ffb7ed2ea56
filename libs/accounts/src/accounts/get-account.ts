import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { Cipher, Clock, Database, QueryOf } from '#platform';
import { showAlertEmails } from '../alert-emails/alert-emails.js';
import { requireAccount } from './account-rows.js';
import { showAccount, type Account } from './account.dto.js';

export class GetAccount extends QueryOf<AccountCall, Account>() {}

@QueryHandler(GetAccount)
export class GetAccountHandler implements IQueryHandler<GetAccount> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly cipher: Cipher,
  ) {}

  async execute({ accountId, caller }: GetAccount): Promise<Account> {
    const account = await this.database.read((session) => requireAccount(session, accountId));
    return { ...showAccount(account, this.clock.now()), alert_emails: showAlertEmails(account, caller, this.cipher) };
  }
}
