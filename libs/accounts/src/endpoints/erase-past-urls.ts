import { In } from 'typeorm';
import type { Append } from '#event-store';
import { changeEndpoint } from './endpoint-rows.js';
import { EndpointEntity } from './endpoint.entity.js';

/** Erases the URLs of the account's endpoints that were deleted before that time. Their deliveries then show an origin. */
export async function eraseUrlsOfDeleted(
  tx: Append,
  accountId: string,
  before: Date | 'infinity',
  actor: string,
): Promise<void> {
  const erased = await tx.query<{ endpoint_id: string }>(
    `DELETE FROM endpoint_urls
     WHERE endpoint_id = ANY(ARRAY(SELECT id FROM endpoints WHERE account_id = $1 AND deleted_at < $2))
     RETURNING endpoint_id`,
    [accountId, before],
  );
  for (const endpoint of await tx.manager.findBy(EndpointEntity, { id: In(erased.map((row) => row.endpoint_id)) })) {
    await changeEndpoint(tx, endpoint, { type: 'EndpointUrlsErased', actor, data: {} });
  }
}
