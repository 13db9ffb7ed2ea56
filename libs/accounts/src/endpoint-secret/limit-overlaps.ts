import { IsNull, MoreThan } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, type Cipher } from '#platform';
import { changeEndpoint, lockEndpoint } from '../endpoints/endpoint-rows.js';
import { EndpointEntity } from '../endpoints/endpoint.entity.js';
import type { SecretColumns } from '../secrets/secret-columns.js';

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
  const where = { account_id: account.id, deleted_at: IsNull(), previous_expires_at: MoreThan(tx.now) };
  for (const { id, previous_secret, previous_expires_at } of await tx.manager.findBy(EndpointEntity, where)) {
    const secret = open(previous_secret);
    const wasTheAccounts = [before.secret, before.previous_secret].map(open).includes(secret);
    if (!wasTheAccounts || secret === open(account.secret)) continue;
    const end = secret === open(account.previous_secret) ? account.previous_expires_at : null;
    if (end && previous_expires_at && previous_expires_at <= end) continue;

    const endpoint = await lockEndpoint(tx, account.id, fromUuid('ep', id));
    await changeEndpoint(
      tx,
      endpoint,
      end
        ? { type: 'EndpointSecretOverlapShortened', actor, data: { previous_expires_at: end.toISOString() } }
        : { type: 'EndpointSecretOverlapEnded', actor, data: {} },
    );
  }
}
