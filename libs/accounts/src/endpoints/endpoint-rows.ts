import { IsNull } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, isId, NotFoundError, toUuid, type Cipher, type Session } from '#platform';
import type { WebhookUrl } from '#sender';
import { appendChange } from '../change-stream.js';
import { etagOf } from '../etags.js';
import type { EndpointEvent } from '../events.js';
import { EndpointEntity } from './endpoint.entity.js';

export function endpointNotFound(accountId: string, id: string): NotFoundError {
  return new NotFoundError(`Account ${accountId} has no endpoint ${id}.`);
}

export async function requireEndpoint(session: Session, accountId: string, id: string): Promise<EndpointEntity> {
  const where = { uuid: toUuid(id), accountId, deletedAt: IsNull() };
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
export function endpointEtag({ uuid, version }: EndpointEntity): string {
  return etagOf(fromUuid('ep', uuid), version);
}

export function appendEndpointEvent(
  tx: Append,
  endpoint: EndpointEntity,
  event: EndpointEvent & { actor: string },
): void {
  appendChange(tx, endpoint, { ...event, stream: fromUuid('ep', endpoint.uuid), accountId: endpoint.accountId });
}

export async function saveEndpoint(tx: Append, { uuid, ...columns }: EndpointEntity): Promise<void> {
  await tx.manager.update(EndpointEntity, { uuid }, columns);
}

/** The columns that hold a URL. It is also remembered under its hash, for the attempts that will go to it. */
export function storeUrl(
  tx: Append,
  endpointUuid: string,
  url: WebhookUrl,
  cipher: Cipher,
): Pick<EndpointEntity, 'sealedUrl' | 'origin' | 'urlSha256'> {
  tx.send({
    text: 'INSERT INTO endpoint_urls (endpoint_id, url_sha256, url) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
    values: [endpointUuid, url.sha256, cipher.seal(url.masked)],
  });
  return { sealedUrl: cipher.seal(url.href), origin: url.origin, urlSha256: url.sha256 };
}

/** One that does not decrypt reads as its origin, so that the endpoint can still be listed and given a new URL. */
export function openUrl({ sealedUrl, origin }: EndpointEntity, cipher: Cipher): string {
  return (sealedUrl && cipher.tryOpen(sealedUrl)?.toString()) ?? origin;
}

export function sealHeaders(headers: object, cipher: Cipher): Buffer | null {
  return Object.keys(headers).length > 0 ? cipher.seal(JSON.stringify(headers)) : null;
}

/** Null if they do not decrypt. */
export function openHeaders({ sealedHeaders }: EndpointEntity, cipher: Cipher): object | null {
  return sealedHeaders ? (JSON.parse(cipher.tryOpen(sealedHeaders)?.toString() ?? 'null') as object | null) : {};
}
