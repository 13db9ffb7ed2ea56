import { IsNull } from 'typeorm';
import { eraseNames, revokeKeysOf } from '#access';
import type { Append } from '#event-store';
import type { Cipher } from '#platform';
import { generateSecret } from '#sender';
import { lockAccountEvenIfClosed, raiseRoutingVersion, saveAccount } from '../accounts/account-rows.js';
import { deleteEndpoint } from '../endpoints/delete-endpoint.js';
import { EndpointEntity } from '../endpoints/endpoint.entity.js';
import { eraseUrlsOfDeleted } from '../endpoints/erase-past-urls.js';
import { NOT_PAUSED } from '../pause/pause.js';

/**
 * Closes an account, and erases all that this library holds of it. Its row stays, so that neither a message nor a call
 * can create it again. False if it was closed already. Call `KeyRing.forget` after the commit.
 */
export async function closeAccount(tx: Append, accountId: string, actor: string, cipher: Cipher): Promise<boolean> {
  const account = await lockAccountEvenIfClosed(tx, accountId);
  if (account.closedAt) return false;

  const closed = {
    ...account,
    ...NOT_PAUSED,
    name: null,
    // Every account has a secret. This one is never shown, and signs nothing.
    sealedSecret: cipher.seal(generateSecret()),
    sealedPreviousSecret: null,
    previousExpiresAt: null,
    publicKeySignatures: false,
    sealedSigningKey: null,
    sealedPreviousSigningKey: null,
    payloadRetention: null,
    closedAt: tx.now,
  };
  await saveAccount(tx, closed, { type: 'AccountClosed', actor, data: {} });
  raiseRoutingVersion(tx, accountId);

  for (const endpoint of await tx.manager.findBy(EndpointEntity, { accountId, deletedAt: IsNull() })) {
    await deleteEndpoint(tx, endpoint, actor);
  }
  await eraseUrlsOfDeleted(tx, accountId, 'infinity', actor);
  await revokeKeysOf(tx, accountId, actor);
  eraseNames(tx, accountId);
  return true;
}

/** Records that nothing is left to erase of a closed account, in any library. */
export async function markAccountErased(tx: Append, accountId: string): Promise<void> {
  const account = await lockAccountEvenIfClosed(tx, accountId);
  await saveAccount(tx, { ...account, erasedAt: tx.now }, { type: 'AccountErased', actor: 'system', data: {} });
}
