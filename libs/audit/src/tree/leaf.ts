import type { EventJson, StoredEvent } from '#event-store/pure';

const lastTime = { ms: NaN, json: '' };

/** Neighbouring events mostly share their time, and writing one out costs as much as the rest of a leaf. */
function timeJson(time: Date): string {
  // Not `getTime`: for a row that was changed to 'infinity', the driver gives a number and no Date.
  const ms = Number(time);
  if (ms !== lastTime.ms) Object.assign(lastTime, { ms, json: JSON.stringify(time) });
  return lastTime.json;
}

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
    `"account_id":${json(accountId)},"occurred_at":${timeJson(occurredAt)},"actor":${json(actor)},"data":${dataText}}`
  );
}

const DATA = ',"data":';

/** The reverse of `leafOf`. No field before `data` can hold its name and quotes, since JSON would escape them. */
export function eventOfLeaf(leaf: string): StoredEvent {
  const dataAt = leaf.indexOf(DATA);
  const { position, stream, version, type, account_id, occurred_at, actor } = JSON.parse(
    `${leaf.slice(0, dataAt)}}`,
  ) as EventJson;
  const dataText = leaf.slice(dataAt + DATA.length, -1);
  return { position, stream, version, type, accountId: account_id, occurredAt: new Date(occurred_at), actor, dataText };
}
