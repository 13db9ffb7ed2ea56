import { type Checkpoint, headOf } from '../checkpoint/checkpoint.js';
import { eventsAre } from '../findings.js';
import { Frontier } from '../tree/frontier.js';
import type { EventLine } from './export-line.js';

/** Checks an export in which every event follows the last, by computing the tree again. */
export class WholeHistory {
  /** The root that the events had at each of the wanted sizes that the export passes. */
  readonly roots = new Map<number, Buffer>();
  private readonly frontier: Frontier;
  private last: number;
  /** Once an event is missing or out of place, no root can match, and saying so would add nothing. */
  private inOrder = true;

  constructor(
    first: EventLine,
    private readonly wantedSizes: ReadonlySet<number>,
  ) {
    this.frontier = Frontier.after(first.position - 1, first.earlier ?? []);
    this.last = this.frontier.size;
    this.noteRoot();
  }

  /** Gives what is wrong with the event's place, if anything. */
  add({ position, leafHash }: EventLine): string | null {
    const previous = this.last;
    this.last = position;
    this.frontier.append(leafHash);
    this.inOrder &&= position === previous + 1;
    this.noteRoot();
    if (position === previous + 1) return null;
    return position > previous
      ? `${eventsAre(previous + 1, position - 1)} missing before this line`
      : `event ${position} is repeated or out of order: it follows event ${previous}`;
  }

  close(checkpoint: Checkpoint): string[] {
    const { size, root } = headOf(checkpoint);
    if (this.last < size) return [`${eventsAre(this.last + 1, size)} missing before the checkpoint`];
    if (this.last > size) return [`${eventsAre(size + 1, this.last)} not covered by the checkpoint`];
    if (!this.inOrder || this.frontier.root().equals(root)) return [];
    return [
      "the events do not give the checkpoint's root: at least one was replaced along with its leaf_hash. " +
        'Comparing this export with a fresh one shows which',
    ];
  }

  private noteRoot(): void {
    const { size } = this.frontier;
    if (this.inOrder && this.wantedSizes.has(size)) this.roots.set(size, this.frontier.root());
  }
}
