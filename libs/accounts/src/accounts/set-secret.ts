import type { Append } from '#event-store';
import type { Cipher } from '#platform';
import { createAccounts, lockAccount, changeAccount } from './account-rows.js';

/**
 * Gives an account this secret at once, in the service's own name, and creates the account if it is new.
 * If it has that secret already, nothing is written.
 */
export async function setSecret(tx: Append, accountId: string, secret: string, cipher: Cipher): Promise<void> {
  await createAccounts(tx, [{ id: accountId, actor: 'system', secret }], cipher);
  const account = await lockAccount(tx, accountId);
  if (cipher.openText(account.secret) === secret) return;
  const data = { previous_expires_at: null, secret_imported: true };
  await changeAccount(tx, account, { type: 'SecretRotated', actor: 'system', data }, { secret: cipher.seal(secret) });
}
