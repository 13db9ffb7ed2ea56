import { IsNull } from 'typeorm';
import { eraseNames, revokeKeysOf } from '#access';
import type { Append } from '#event-store';
import type { Cipher } from '#platform';
import { generateSecret } from '#sender';
import { lockAccountEvenIfClosed, raiseRoutingVersion, changeAccount } from '../accounts/account-rows.js';
import { changeEndpoint } from '../endpoints/endpoint-rows.js';
import { EndpointEntity } from '../endpoints/endpoint.entity.js';
import { eraseUrlsOfDeleted } from '../endpoints/erase-past-urls.js';

/**
 * Closes an account, and erases all that this library holds of it. Its row stays, so that neither a message nor a call
 * can create it again. False if it was closed already. Call `KeyRing.forget` after the commit.
 */
export async function closeAccount(tx: Append, accountId: string, actor: string, cipher: Cipher): Promise<boolean> {
  const account = await lockAccountEvenIfClosed(tx, accountId);
  if (account.closed_at) return false;

  // Every account has a secret. This one is never shown, and signs nothing.
  await changeAccount(
    tx,
    account,
    { type: 'AccountClosed', actor, data: {} },
    { secret: cipher.seal(generateSecret()) },
  );
  raiseRoutingVersion(tx, accountId);

  for (const endpoint of await tx.manager.findBy(EndpointEntity, { account_id: accountId, deleted_at: IsNull() })) {
    await changeEndpoint(tx, endpoint, { type: 'EndpointDeleted', actor, data: {} });
  }
  await eraseUrlsOfDeleted(tx, accountId, 'infinity', actor);
  await revokeKeysOf(tx, accountId, actor);
  eraseNames(tx, accountId);
  return true;
}

/** Records that nothing is left to erase of a closed account, in any library. */
export async function markAccountErased(tx: Append, accountId: string): Promise<void> {
  const account = await lockAccountEvenIfClosed(tx, accountId);
  await changeAccount(tx, account, { type: 'AccountErased', actor: 'system', data: {} });
}
