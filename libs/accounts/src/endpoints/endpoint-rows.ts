import { IsNull } from 'typeorm';
import type { Append } from '#event-store';
import { fromUuid, isId, NotFoundError, toUuid, type Cipher, type Session } from '#platform';
import type { WebhookUrl } from '#sender';
import { appendChange } from '../change-stream.js';
import { EndpointEntity } from './endpoint.entity.js';

type EndpointEventType = `Endpoint${'Created' | 'Updated' | 'Enabled' | 'Disabled' | 'Deleted'}`;

export function endpointNotFound(accountId: string, id: string): NotFoundError {
  return new NotFoundError(`Account ${accountId} has no endpoint ${id}.`);
}

export async function requireEndpoint(session: Session, accountId: string, id: string): Promise<EndpointEntity> {
  const where = { uuid: toUuid(id), accountId, deletedAt: IsNull() };
  const endpoint = isId('ep', id) ? await session.manager.findOneBy(EndpointEntity, where) : null;
  if (!endpoint) throw endpointNotFound(accountId, id);
  return endpoint;
}

export async function lockEndpointRows(tx: Append, ids: readonly string[]): Promise<void> {
  await tx.query('SELECT FROM endpoints WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE', [ids.map(toUuid)]);
}

export async function lockEndpoint(tx: Append, accountId: string, id: string): Promise<EndpointEntity> {
  if (isId('ep', id)) await lockEndpointRows(tx, [id]);
  return requireEndpoint(tx, accountId, id);
}

export function appendEndpointEvent(
  tx: Append,
  endpoint: EndpointEntity,
  event: { type: EndpointEventType; actor: string; data: object },
): void {
  appendChange(tx, endpoint, { ...event, stream: fromUuid('ep', endpoint.uuid), accountId: endpoint.accountId });
}

export async function saveEndpoint(tx: Append, { uuid, ...columns }: EndpointEntity): Promise<void> {
  await tx.manager.update(EndpointEntity, { uuid }, columns);
}

/** The columns that hold a URL. It is also remembered under its hash, for the attempts that will go to it. */
export function storeUrl(
  tx: Append,
  url: WebhookUrl,
  cipher: Cipher,
): Pick<EndpointEntity, 'sealedUrl' | 'origin' | 'urlSha256'> {
  tx.send({
    text: 'INSERT INTO endpoint_urls (url_sha256, masked_url) VALUES ($1, $2) ON CONFLICT DO NOTHING',
    values: [url.sha256, url.masked],
  });
  return { sealedUrl: cipher.seal(url.href), origin: url.origin, urlSha256: url.sha256 };
}

export function openUrl({ sealedUrl }: EndpointEntity, cipher: Cipher): string {
  if (!sealedUrl) throw new Error('a deleted endpoint has no URL');
  return cipher.openText(sealedUrl);
}

export function sealHeaders(headers: object, cipher: Cipher): Buffer | null {
  return Object.keys(headers).length > 0 ? cipher.seal(JSON.stringify(headers)) : null;
}

export function openHeaders({ sealedHeaders }: EndpointEntity, cipher: Cipher): object {
  return sealedHeaders ? (JSON.parse(cipher.openText(sealedHeaders)) as object) : {};
}
