import { readBodies, type RequestedEvent } from '#deliveries';
import { readOfAccount, type PositionRange } from '#event-store';
import { BEGINS_MESSAGE, type MessageSkippedFact } from '#messages';
import type { Session } from '#platform';
import { placeOf, type Place } from './cursor/place.js';

/** A page ends with the message that brings its bodies to this size. */
export const PAGE_BYTES = 4 * 1024 * 1024;

type FirstFact = Pick<RequestedEvent, 'type' | 'data'> | MessageSkippedFact;

export interface FeedItem {
  readonly place: Place;
  readonly json: Buffer;
}

/** The account's first messages within a range, and the position up to which there is no other. */
export async function readItems(
  session: Session,
  wanted: PositionRange & { accountId: string; limit: number },
): Promise<{ items: FeedItem[]; readUpTo: number }> {
  const { facts, readUpTo } = await readOfAccount<FirstFact>(session, BEGINS_MESSAGE, wanted);
  const messages = facts.map((first) => ({
    id: first.type === 'MessageSkipped' ? first.stream : first.data.message_id,
    event: first.data.event,
    timestamp: first.data.message?.timestamp,
    place: placeOf(first),
  }));
  const bodies = await readBodies(
    session,
    messages.map(({ id }) => id),
    PAGE_BYTES,
  );
  const items = messages.slice(0, bodies.length).map(({ place, ...message }, i) => {
    const body = bodies[i];
    if (!body) return { place, json: Buffer.from(JSON.stringify({ ...message, data: null })) };
    // A body is {"event":…,"timestamp":…,"data":…}. The id is put in front, and the rest is passed on as it is.
    return { place, json: Buffer.concat([Buffer.from(`{"id":"${message.id}",`), body.subarray(1)]) };
  });
  const firstLeftOut = messages[items.length];
  return { items, readUpTo: firstLeftOut ? firstLeftOut.place.position - 1 : readUpTo };
}

export function pageJson(items: readonly FeedItem[], nextCursor: string): Buffer {
  const list = items.flatMap(({ json }, i) => (i === 0 ? [json] : [Buffer.from(','), json]));
  return Buffer.concat([Buffer.from('{"data":['), ...list, Buffer.from(`],"next_cursor":"${nextCursor}"}`)]);
}
