import type { Node } from './node.js';

/** In Postgres's protocol: the column that an append of events gives, then the row with the position before them. */
const ANSWER_TO_APPEND = /before\0[^]{18}D[^]{10}(\d+)/;

/**
 * Who can know of the events that a failover loses? A process that was given the answer to their commit, for as long as
 * it lives, and whoever reads a log line that names one. This watches the links from when the standby falls behind.
 */
export class Witnesses {
  private readonly answers: { before: number; wasKilled: () => boolean }[] = [];
  private readonly since = Date.now();
  private until = Infinity;

  constructor(private readonly nodes: readonly Node[]) {
    for (const node of nodes) {
      node.onAnswer = (bytes) => {
        const [, before] = ANSWER_TO_APPEND.exec(bytes.toString('latin1')) ?? [];
        if (before) this.answers.push({ before: Number(before), wasKilled: node.fateOfProcess() });
      };
    }
  }

  /** Call it once the primary has died. */
  stopWatching(): void {
    this.until = Date.now();
    for (const node of this.nodes) node.onAnswer = undefined;
  }

  /** How many answers and log lines still tell of an event after this position. */
  count(keptPosition: number): number {
    const heard = this.answers.filter(({ before, wasKilled }) => before >= keptPosition && !wasKilled());
    const logged = this.nodes
      .flatMap((node) => node.logs)
      .filter(({ at, position }) => at >= this.since && at <= this.until && position > keptPosition);
    return heard.length + logged.length;
  }
}
