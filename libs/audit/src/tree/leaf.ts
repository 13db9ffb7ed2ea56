import type { StoredEvent } from '#event-store';

/**
 * The text that is hashed for an event: compact JSON with the fields in this order, and `data` exactly as stored.
 * Every checkpoint ever signed depends on it, so it can never change.
 */
export function leafOf({
  position,
  stream,
  version,
  type,
  accountId,
  occurredAt,
  actor,
  dataText,
}: StoredEvent): string {
  const json = JSON.stringify;
  return (
    `{"position":${position},"stream":${json(stream)},"version":${version},"type":${json(type)},` +
    `"account_id":${json(accountId)},"occurred_at":${json(occurredAt)},"actor":${json(actor)},"data":${dataText}}`
  );
}
