import { secondsSinceEvent } from '#event-store';
import type { Session } from '#platform';
import type { Checkpoint } from './checkpoint.js';
import { readTreeState } from './stored-checkpoint.js';

export interface CheckpointLag {
  checkpoint: Checkpoint;
  /** How many events it does not cover. */
  events: number;
  /** The age of the first of those, or 0. */
  seconds: number;
}

export async function readCheckpointLag(session: Session): Promise<CheckpointLag> {
  const { checkpoint, lastPosition } = await readTreeState(session);
  const age = await secondsSinceEvent(session, checkpoint.size + 1);
  return { checkpoint, events: lastPosition - checkpoint.size, seconds: Math.max(0, age ?? 0) };
}
