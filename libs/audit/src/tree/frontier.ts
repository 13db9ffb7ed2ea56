import { joinSubtrees, nodeHash } from './hashes.js';
import { completeSubtrees } from './spans.js';

/** Computes the root of a tree as its leaves go by, keeping one hash for each complete subtree. */
export class Frontier {
  private constructor(
    private leaves: number,
    private readonly subtrees: Buffer[],
  ) {}

  static empty(): Frontier {
    return new Frontier(0, []);
  }

  /** Goes on after `size` leaves of which only the complete subtrees are known; from nothing if they are not the right number. */
  static after(size: number, subtrees: readonly Buffer[]): Frontier {
    const fits = completeSubtrees({ start: 0, end: size }).length === subtrees.length;
    return fits ? new Frontier(size, [...subtrees]) : Frontier.empty();
  }

  get size(): number {
    return this.leaves;
  }

  append(leafHash: Buffer): void {
    let node = leafHash;
    // Each trailing 1 in the binary form of the size is a subtree that this leaf completes.
    for (let rest = this.leaves; rest % 2 === 1; rest = (rest - 1) / 2) {
      const left = this.subtrees.pop();
      if (left) node = nodeHash(left, node);
    }
    this.subtrees.push(node);
    this.leaves += 1;
  }

  root(): Buffer {
    return joinSubtrees(this.subtrees);
  }
}
