import { PreconditionFailedException } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Cipher, ConflictError, InvalidInputError } from '#platform';
import { newAccountIdProblem } from './account-id.js';
import { createAccounts, lockAccount, saveAccount } from './account-rows.js';
import { showAccount, warningsAbout, type AccountChanges, type SavedAccount } from './account.dto.js';

interface PutResult {
  account: SavedAccount;
  created: boolean;
}

export class PutAccount extends Command<PutResult> {
  constructor(
    readonly accountId: string,
    readonly input: AccountChanges,
    readonly actor: string,
    readonly onlyIfNew = false,
  ) {
    super();
  }
}

@CommandHandler(PutAccount)
export class PutAccountHandler implements ICommandHandler<PutAccount> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId: id, input: { name, secret }, actor, onlyIfNew }: PutAccount): Promise<PutResult> {
    return this.eventStore.write(async (tx) => {
      const created = (await createAccounts(tx, [{ id, actor, name, secret }], this.cipher)).has(id);
      if (onlyIfNew && !created) {
        throw new PreconditionFailedException(`Account ${id} exists already, and was left as it is.`);
      }
      const idProblem = created ? newAccountIdProblem(id) : null;
      if (idProblem) throw new InvalidInputError([{ field: 'account_id', message: idProblem }]);
      const account = await lockAccount(tx, id);
      if (secret !== undefined && secret !== this.cipher.openText(account.sealedSecret)) {
        throw new ConflictError(
          `Account ${id} already has another secret. To change it, rotate: POST /v1/accounts/${id}/secret/rotate.`,
        );
      }
      if (name !== undefined && name !== account.name) {
        account.name = name;
        await saveAccount(tx, account, { type: 'AccountRenamed', actor, data: { name } });
      }
      return { account: { ...showAccount(account, tx.now), warnings: warningsAbout(secret) }, created };
    });
  }
}
