import { readEvents } from '#event-store';
import type { Session } from '#platform';
import { leafHash } from './hashes.js';
import { leafOf } from './leaf.js';

export interface HashedEvent {
  readonly position: number;
  readonly hash: Buffer;
  readonly stream: string;
  readonly accountId: string | null;
}

/**
 * The leaf hashes of the first `limit` events after one position and up to another, as the rows are now. Postgres
 * could hash them faster, but whoever can change its rows can also replace its functions.
 */
export async function hashEvents(session: Session, after: number, upTo: number, limit: number): Promise<HashedEvent[]> {
  const events = await readEvents(session, { after, before: upTo + 1, limit });
  return events.map((event) => ({
    position: event.position,
    hash: leafHash(leafOf(event)),
    stream: event.stream,
    accountId: event.accountId,
  }));
}
