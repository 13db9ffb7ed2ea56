import { isDeepStrictEqual } from 'node:util';
import type { CallerKey } from '#access';
import type { Append } from '#event-store';
import type { Cipher } from '#platform';
import { changeAccount, lockAccount } from '../accounts/account-rows.js';
import type { AccountEntity } from '../accounts/account.entity.js';

/** The accounts that have some, as a FROM item. `alert_emails` is for `openAlertEmails`. */
export const ALERT_ADDRESSES = '(SELECT id AS account_id, alert_emails FROM accounts WHERE alert_emails IS NOT NULL)';

/** They are personal data, and whoever can set them can have mail sent to anyone. */
export function managesAlertEmails({ role }: CallerKey): boolean {
  return ['admin', 'provisioner'].includes(role);
}

export function openAlertEmails(sealed: Buffer | null, cipher: Cipher): string[] {
  return sealed ? (JSON.parse(cipher.openText(sealed)) as string[]) : [];
}

export function showAlertEmails(account: AccountEntity, caller: CallerKey, cipher: Cipher): string[] | undefined {
  return managesAlertEmails(caller) ? openAlertEmails(account.alert_emails, cipher) : undefined;
}

export async function setAlertEmails(
  tx: Append,
  account: AccountEntity,
  given: readonly string[] | null,
  actor: string,
  cipher: Cipher,
): Promise<void> {
  const addresses = [...new Map(given?.map((address) => [address.trim().toLowerCase(), address.trim()])).values()];
  if (isDeepStrictEqual(addresses, openAlertEmails(account.alert_emails, cipher))) return;
  const alert_emails = addresses.length > 0 ? cipher.seal(JSON.stringify(addresses)) : null;
  await changeAccount(
    tx,
    account,
    { type: 'AlertEmailsSet', actor, data: { count: addresses.length } },
    { alert_emails },
  );
}

export async function removeAlertEmails(tx: Append, accountId: string, actor: string, cipher: Cipher): Promise<void> {
  await setAlertEmails(tx, await lockAccount(tx, accountId), null, actor, cipher);
}
