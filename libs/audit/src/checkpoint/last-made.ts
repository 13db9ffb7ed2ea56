import { archivedUpTo } from '#event-store';
import type { Session } from '#platform';
import { isConsistent, type TreeHead } from '../tree/check-proofs.js';
import { Frontier } from '../tree/frontier.js';
import { hashEvents } from '../tree/hash-events.js';
import { completeSubtrees, consistencySpans, treeSpan } from '../tree/spans.js';
import { loadHashes } from '../tree/stored-tiles.js';
import { type Checkpoint, headOf } from './checkpoint.js';
import type { TreeState } from './stored-checkpoint.js';

/** Few enough that reading and hashing them does not hold up the event loop. */
export const EVENTS_A_PAGE = 256;

/** A checkpoint that this process made. */
export interface Made {
  checkpoint: Checkpoint;
  /** The tree up to its last full tile, from which growth can still be proved once the lowest tiles are archived. */
  fullTiles: TreeHead;
  at: Date;
}

/** Whether history still has the events of that checkpoint, though the stored checkpoint may be an older one. */
export async function stillHolds(
  session: Session,
  state: TreeState,
  { checkpoint: made, fullTiles }: Made,
): Promise<boolean> {
  const { checkpoint, lastPosition } = state;
  if (made.note === checkpoint.note) return true;
  if (made.size > lastPosition) return false;
  if (made.size > checkpoint.size)
    return (await rootOfEvents(session, checkpoint.size, made.size)).equals(headOf(made).root);
  const from = made.size <= (await archivedUpTo(session)) ? fullTiles : headOf(made);
  return isConsistent(
    from,
    headOf(checkpoint),
    await loadHashes(session, consistencySpans(from.size, checkpoint.size)),
  );
}

/** The root of the stored tree of `size` events, extended by the events up to a position. */
async function rootOfEvents(session: Session, size: number, upTo: number): Promise<Buffer> {
  const frontier = Frontier.after(size, await loadHashes(session, completeSubtrees(treeSpan(size))));
  for (let after = size; after < upTo; after += EVENTS_A_PAGE) {
    const page = await hashEvents(session, after, Math.min(upTo, after + EVENTS_A_PAGE), EVENTS_A_PAGE);
    for (const { hash } of page) frontier.append(hash);
  }
  return frontier.root();
}
