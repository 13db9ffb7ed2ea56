import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { issueKey, showApiKey, type CallerKey, type CreatedApiKey, type NewApiKey } from '#access';
import { EventStore } from '#event-store';
import { CommandOf, invalidField } from '#platform';
import { lockAccount } from '../accounts/account-rows.js';
import { AccountEntity } from '../accounts/account.entity.js';

export class CreateApiKey extends CommandOf<{ input: NewApiKey; issuer: CallerKey }, CreatedApiKey>() {}

@CommandHandler(CreateApiKey)
export class CreateApiKeyHandler implements ICommandHandler<CreateApiKey> {
  constructor(private readonly eventStore: EventStore) {}

  async execute({ input, issuer }: CreateApiKey): Promise<CreatedApiKey> {
    const { role, name = null, account_id: accountId = null, expires_at: expiresAt = null } = input;
    if (role === 'account' && accountId === null) throw invalidField('account_id', 'is required with the role account');
    if (role !== 'account' && accountId !== null) {
      throw invalidField('account_id', `must be left out: the role ${role} is not limited to one account`);
    }
    return this.eventStore.write(async (tx) => {
      if (expiresAt !== null && expiresAt <= tx.now) {
        throw invalidField('expires_at', `must be later than now, ${tx.now.toISOString()}`);
      }
      if (accountId !== null && !(await tx.manager.existsBy(AccountEntity, { id: accountId }))) {
        throw invalidField('account_id', `names no account: create it first with PUT /v1/accounts/${accountId}`);
      }
      if (accountId !== null) await lockAccount(tx, accountId);
      const expires_at = expiresAt?.toISOString();
      const { row, key } = await issueKey(tx, issuer, {
        accountId,
        name,
        event: (named) => ({ type: 'ApiKeyCreated', data: { role, ...named, expires_at } }),
      });
      return { ...showApiKey(row), key };
    });
  }
}
