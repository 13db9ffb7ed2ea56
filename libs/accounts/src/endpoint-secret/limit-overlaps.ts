import { IsNull, MoreThan } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, type Cipher } from '#platform';
import { appendEndpointEvent, lockEndpoint, saveEndpoint } from '../endpoints/endpoint-rows.js';
import { EndpointEntity } from '../endpoints/endpoint.entity.js';
import { NO_OVERLAP, type SecretColumns } from '../secrets/secret-columns.js';

/**
 * An endpoint that gets its own secret goes on signing with the account's through its overlap. This keeps that from
 * outlasting the account's own use of the secret. Call it with the account locked, when its secrets have changed.
 */
export async function limitEndpointOverlaps(
  tx: Append,
  before: SecretColumns,
  account: SecretColumns & { id: string },
  actor: string,
  cipher: Cipher,
): Promise<void> {
  const open = (sealed: Buffer | null): string | undefined =>
    (sealed && cipher.tryOpen(sealed)?.toString()) ?? undefined;
  const where = { accountId: account.id, deletedAt: IsNull(), previousExpiresAt: MoreThan(tx.now) };
  for (const { uuid, sealedPreviousSecret, previousExpiresAt } of await tx.manager.findBy(EndpointEntity, where)) {
    const secret = open(sealedPreviousSecret);
    const wasTheAccounts = [before.sealedSecret, before.sealedPreviousSecret].map(open).includes(secret);
    if (!wasTheAccounts || secret === open(account.sealedSecret)) continue;
    const end = secret === open(account.sealedPreviousSecret) ? account.previousExpiresAt : null;
    if (end && previousExpiresAt && previousExpiresAt <= end) continue;

    const endpoint = await lockEndpoint(tx, account.id, fromUuid('ep', uuid));
    Object.assign(endpoint, end ? { previousExpiresAt: end } : NO_OVERLAP);
    appendEndpointEvent(
      tx,
      endpoint,
      end
        ? { type: 'EndpointSecretOverlapShortened', actor, data: { previous_expires_at: end.toISOString() } }
        : { type: 'EndpointSecretOverlapEnded', actor, data: {} },
    );
    await saveEndpoint(tx, endpoint);
  }
}
