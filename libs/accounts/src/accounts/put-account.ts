import { PreconditionFailedException } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { recordName, type AccountCall } from '#access';
import { EventStore } from '#event-store';
import { Cipher, CommandOf, ConflictError, ForbiddenError, invalidField } from '#platform';
import { managesAlertEmails, setAlertEmails, showAlertEmails } from '../alert-emails/alert-emails.js';
import { newKeyPair } from '../public-key/signing-keys.js';
import { warningsAbout } from '../secrets/secret.dto.js';
import { newAccountIdProblem } from './account-id.js';
import { createAccounts, lockAccount, changeAccount } from './account-rows.js';
import { showAccount, type AccountChanges, type SavedAccount } from './account.dto.js';
import { setRetention } from './set-retention.js';

/** All that a provisioner may set. */
const PROVISIONED = new Set(['name', 'alert_emails']);

interface PutResult {
  account: SavedAccount;
  created: boolean;
}

export class PutAccount extends CommandOf<AccountCall & { input: AccountChanges }, PutResult>() {}

@CommandHandler(PutAccount)
export class PutAccountHandler implements ICommandHandler<PutAccount> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly cipher: Cipher,
  ) {}

  async execute({ accountId: id, input, caller, onlyIfNew }: PutAccount): Promise<PutResult> {
    const { name, secret, payload_retention, public_key_signatures: enabled } = input;
    if (payload_retention !== undefined && caller.role !== 'admin') {
      throw new ForbiddenError('Only an admin key may set payload_retention. Leave it out.');
    }
    if (caller.role === 'provisioner') {
      const [field] = Object.entries(input).find(([key, value]) => value !== undefined && !PROVISIONED.has(key)) ?? [];
      if (field) throw new ForbiddenError(`A provisioner key may not set ${field}. Leave it out.`);
    }
    const actor = caller.id;
    if (input.alert_emails !== undefined && !managesAlertEmails(caller)) {
      throw new ForbiddenError('Only an admin or provisioner key may set alert_emails. Leave it out.');
    }
    return this.eventStore.write(async (tx) => {
      const created = (await createAccounts(tx, [{ id, actor, name, secret }], this.cipher)).has(id);
      if (onlyIfNew && !created) {
        throw new PreconditionFailedException(`Account ${id} exists already, and was left as it is.`);
      }
      const idProblem = created ? newAccountIdProblem(id) : null;
      if (idProblem) throw invalidField('account_id', idProblem);
      const account = await lockAccount(tx, id);
      if (secret !== undefined && secret !== this.cipher.openText(account.secret)) {
        throw new ConflictError(
          `Account ${id} already has another secret. To change it, rotate: POST /v1/accounts/${id}/secret/rotate.`,
        );
      }
      if (name !== undefined && name !== account.name) {
        await changeAccount(tx, account, { type: 'AccountRenamed', actor, data: recordName(tx, id, name) }, { name });
      }
      if (payload_retention !== undefined) await setRetention(tx, account, payload_retention, actor);
      if (enabled !== undefined && enabled !== account.public_key_signatures) {
        // The pair is kept while these signatures are off, so that turning them on again breaks no receiver.
        const pair = enabled && account.signing_key === null ? newKeyPair(this.cipher) : null;
        await changeAccount(
          tx,
          account,
          { type: 'PublicKeySignaturesSet', actor, data: { enabled, ...pair?.data } },
          pair?.values,
        );
      }
      if (input.alert_emails !== undefined) await setAlertEmails(tx, account, input.alert_emails, actor, this.cipher);
      const alert_emails = showAlertEmails(account, caller, this.cipher);
      return {
        account: { ...showAccount(account, tx.now), alert_emails, warnings: warningsAbout(input.secret) },
        created,
      };
    });
  }
}
