import { IsNull, type ObjectLiteral } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, isId, NotFoundError, toUuid, type Cipher, type Session } from '#platform';
import type { WebhookUrl } from '#sender';
import { etagOf } from '../etags.js';
import type { EndpointEvent } from '../events.js';
import { appendNext } from '../evolve.js';
import { EndpointEntity } from './endpoint.entity.js';
import { evolveEndpoint } from './evolve-endpoint.js';

export function endpointNotFound(accountId: string, id: string): NotFoundError {
  return new NotFoundError(`Account ${accountId} has no endpoint ${id}.`);
}

export async function requireEndpoint(session: Session, accountId: string, id: string): Promise<EndpointEntity> {
  const where = { id: toUuid(id), account_id: accountId, deleted_at: IsNull() };
  const endpoint = isId('ep', id) ? await session.manager.findOneBy(EndpointEntity, where) : null;
  if (!endpoint) throw endpointNotFound(accountId, id);
  return endpoint;
}

/** Locks the account first, because a change to an endpoint also writes its account's `routing_version`. */
export async function lockEndpoint(tx: Append, accountId: string, id: string): Promise<EndpointEntity> {
  if (!isId('ep', id)) throw endpointNotFound(accountId, id);
  await tx.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [accountId]);
  await tx.query('SELECT FROM endpoints WHERE id = $1 AND account_id = $2 FOR NO KEY UPDATE', [toUuid(id), accountId]);
  return requireEndpoint(tx, accountId, id);
}

/** Every change to an endpoint raises its version, the service's own disabling too. */
export function endpointEtag({ id, version }: EndpointEntity): string {
  return etagOf(fromUuid('ep', id), version);
}

/** Appends an event, and brings the locked row in line with it. `values` has what the event may not hold. */
export async function changeEndpoint(
  tx: Append,
  endpoint: EndpointEntity,
  event: EndpointEvent & { actor: string },
  values: Partial<EndpointEntity> = {},
): Promise<void> {
  const next = appendNext(tx, endpoint, {
    ...event,
    stream: fromUuid('ep', endpoint.id),
    accountId: endpoint.account_id,
  });
  const { id, ...columns } = Object.assign(endpoint, evolveEndpoint(endpoint, { ...event, ...next }, values));
  if (event.type === 'EndpointCreated') await tx.manager.insert<ObjectLiteral>(EndpointEntity, { id, ...columns });
  else await tx.manager.update<ObjectLiteral>(EndpointEntity, { id }, columns);
}

/** Disables an endpoint in the service's own name. The claim then refuses its deliveries, and the sweep cancels them. */
export async function disableEndpoint(tx: Append, accountId: string, id: string, reason: string): Promise<void> {
  const endpoint = await lockEndpoint(tx, accountId, id);
  await changeEndpoint(tx, endpoint, { type: 'EndpointDisabled', actor: 'system', data: { reason } });
}

/** Keeps a URL under its hash, for the attempts that will go to it. */
export function rememberUrl(tx: Append, endpoint: EndpointEntity, url: WebhookUrl, cipher: Cipher): void {
  tx.send({
    text: 'INSERT INTO endpoint_urls (endpoint_id, url_sha256, url) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
    values: [endpoint.id, url.sha256, cipher.seal(url.masked)],
  });
}

/** One that does not decrypt reads as its origin, so that the endpoint can still be listed and given a new URL. */
export function openUrl({ url, origin }: EndpointEntity, cipher: Cipher): string {
  return (url && cipher.tryOpen(url)?.toString()) ?? origin;
}
