import type { Checkpoint } from '../checkpoint/checkpoint.js';
import { rootFromInclusion } from '../tree/check-proofs.js';
import { toBase64 } from '../tree/hashes.js';
import type { EventLine } from './export-line.js';

const MAX_TREES = 1000;

/** Checks an export of some events, each by its own inclusion proof. */
export class SelectedEvents {
  /** The checkpoint comes last, so until then the events are grouped by the tree that their proofs lead to. */
  private readonly trees = new Map<string, { first: number; count: number }>();
  private last = 0;

  /** Gives what is wrong with the event's place or proof, if that can be told yet. */
  add({ position, leafHash, proof }: EventLine): string | null {
    const previous = this.last;
    this.last = position;
    if (position <= previous) return `event ${position} is repeated or out of order: it follows event ${previous}`;

    const root = proof && rootFromInclusion(position - 1, proof.size, leafHash, proof.hashes);
    if (!proof || !root) return `event ${position} has no proof that fits its position`;
    const key = `${proof.size} ${toBase64(root)}`;
    const tree = this.trees.get(key);
    if (tree) tree.count += 1;
    else if (this.trees.size < MAX_TREES) this.trees.set(key, { first: position, count: 1 });
    else return `the proof of event ${position} leads to another root than those before it`;
    return null;
  }

  close({ size, root }: Checkpoint): string[] {
    this.trees.delete(`${size} ${root}`);
    const strays = [...this.trees.values()];
    this.trees.clear();
    return strays.map(({ first, count }) =>
      count === 1
        ? `the proof of event ${first} does not lead to the checkpoint's root`
        : `the proofs of ${count} events, from event ${first} on, do not lead to the checkpoint's root`,
    );
  }
}
