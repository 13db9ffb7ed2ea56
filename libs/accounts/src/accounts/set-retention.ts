import type { Append } from '#event-store';
import { changeAccount } from './account-rows.js';
import type { AccountEntity } from './account.entity.js';

/** The account must be locked. Null lets the installation's retention apply. */
export async function setRetention(
  tx: Append,
  account: AccountEntity,
  payload_retention: string | null,
  actor: string,
): Promise<void> {
  if (payload_retention === account.payload_retention) return;
  await changeAccount(tx, account, { type: 'PayloadRetentionSet', actor, data: { payload_retention } });
}
