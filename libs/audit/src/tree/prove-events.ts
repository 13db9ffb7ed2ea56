import type { StoredEvent } from '#event-store';
import type { History } from '../history/history.js';
import { inclusionSpans, leafSpan } from './spans.js';

export interface ProvedEvent {
  event: StoredEvent;
  /** From the tree, not from the row: a row that was changed since then shows as changed. */
  leafHash: Buffer;
  /** The audit path, leaf first. */
  hashes: Buffer[];
}

/** Each event's inclusion proof in the tree of `size` events. */
export async function proveEvents(
  history: History,
  events: readonly StoredEvent[],
  size: number,
): Promise<ProvedEvent[]> {
  const paths = events.map((event) => ({ event, spans: inclusionSpans(event.position - 1, size) }));
  const tiles = await history.tiles(paths.flatMap(({ event, spans }) => [leafSpan(event.position), ...spans]));
  return paths.map(({ event, spans }) => ({
    event,
    leafHash: tiles.hashOf(leafSpan(event.position)),
    hashes: spans.map((span) => tiles.hashOf(span)),
  }));
}
