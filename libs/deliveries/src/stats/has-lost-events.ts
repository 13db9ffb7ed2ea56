import { archivedUpTo, lastPosition, readEvents } from '#event-store';
import type { Session } from '#platform';

const PAGE = 5000;

/** Whether history lacks a position among the events of a period, or next to them. */
export async function hasLostEvents(session: Session, period: { since: Date; until: Date }): Promise<boolean> {
  const [first] = await readEvents(session, { ...period, limit: 1 });
  const [last] = await readEvents(session, { ...period, order: 'desc', limit: 1 });
  if (!first || !last) return false;
  const upTo = Math.min(last.position + 1, await lastPosition(session));
  for (let after = Math.max(await archivedUpTo(session), first.position - 2); after < upTo; after += PAGE) {
    const wanted = Math.min(PAGE, upTo - after);
    if ((await readEvents(session, { after, before: after + wanted + 1 })).length < wanted) return true;
  }
  return false;
}
