import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { OnAccount } from '#access';
import { EventStore } from '#event-store';
import { CommandOf } from '#platform';
import { lockAccount, raiseRoutingVersion, changeAccount } from '../accounts/account-rows.js';
import { showAccount, type Account } from '../accounts/account.dto.js';
import type { AccountEvent } from '../events.js';
import { decidePause, type PauseRequest } from './pause.js';

export class ChangeAccountPause extends CommandOf<OnAccount & { request: PauseRequest }, Account>() {}

@CommandHandler(ChangeAccountPause)
export class ChangeAccountPauseHandler implements ICommandHandler<ChangeAccountPause> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ accountId, request, actor: caller }: ChangeAccountPause): Promise<Account> {
    return this.eventStore.write(async (tx) => {
      const account = await lockAccount(tx, accountId);
      for (const { actor, terms } of decidePause(account, request, caller, tx.now)) {
        const event: AccountEvent = terms
          ? { type: 'AccountPaused', data: terms }
          : { type: 'AccountResumed', data: {} };
        await changeAccount(tx, account, { ...event, actor });
        raiseRoutingVersion(tx, accountId);
      }
      return showAccount(account, tx.now);
    });
  }
}
