import { hash } from 'node:crypto';
import { archivedUpTo, readEvents, type NewEvent } from '#event-store';
import type { Session } from '#platform';

/** A position, with a digest of the event there. A restore gives positions out again, but to other events. */
export interface Place {
  readonly position: number;
  /** 48 bits; 0 where there was no event to digest. */
  readonly digest: number;
}

export const BEGINNING: Place = { position: 0, digest: 0 };

export function placeOf(event: Pick<NewEvent, 'stream' | 'version' | 'occurredAt'> & { position: number }): Place {
  const text = `${event.stream} ${event.version} ${event.occurredAt.getTime()}`;
  return { position: event.position, digest: hash('sha256', text, 'buffer').readUIntBE(0, 6) };
}

export async function placeAt(session: Session, position: number): Promise<Place> {
  const [event] = await readEvents(session, { after: position - 1, before: position + 1 });
  return event ? placeOf(event) : { position, digest: 0 };
}

/** False if a restore has undone the event that was there. */
export async function isInHistory(session: Session, place: Place): Promise<boolean> {
  const { digest } = await placeAt(session, place.position);
  if (digest === 0) return place.position <= (await archivedUpTo(session));
  return place.digest === digest || place.digest === 0;
}
