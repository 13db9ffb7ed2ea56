import type { Consumer } from '../kafkajs.js';
import { laterOffset, partitionKey, type PartitionState, type TopicPartition } from '../partition.js';
import { isAnotherTopic, type PositionReport, type SavedPosition } from './find-gaps.js';

export interface PositionStore {
  read(): Promise<SavedPosition[]>;
  /** Also records the gaps that the reports show. */
  save(reports: PositionReport[]): Promise<void>;
}

/** The session must end: its offsets belong to a topic that is gone. The next one reads the new topic from its start. */
export class TopicRecreatedError extends Error {}

interface Held extends TopicPartition {
  /** Null while the partition is paused, until its offset has been compared with the saved position. */
  reading: { topicId: string | null; nextOffset: bigint; savedOffset: bigint } | null;
  rewound: boolean;
  storing: boolean;
}

/**
 * The partitions that the group gave this member, and how far each has been read. When records are gone, kafkajs moves
 * on without a word, and in a topic that was made again it reads on from the old offset. This notices both.
 */
export class HeldPartitions {
  private held = new Map<string, Held>();

  constructor(
    private readonly consumer: Pick<Consumer, 'pause' | 'resume' | 'seek'>,
    private readonly store: PositionStore,
    private readonly survey: () => Promise<PartitionState[]>,
  ) {}

  /** Call it as the group is joined, before anything is fetched. */
  assign(assignment: Record<string, number[]>): void {
    const topics = Object.entries(assignment).map(([topic, partitions]) => ({ topic, partitions }));
    this.consumer.pause(topics);
    const all = topics.flatMap(({ topic, partitions }) =>
      partitions.map((partition): Held => ({ topic, partition, reading: null, rewound: false, storing: false })),
    );
    this.held = new Map(all.map((held) => [partitionKey(held), held]));
  }

  holds(partition: TopicPartition): boolean {
    return this.held.has(partitionKey(partition));
  }

  isPaused(partition: TopicPartition): boolean {
    return this.held.get(partitionKey(partition))?.reading === null;
  }

  get hasUnsavedProgress(): boolean {
    return [...this.held.values()].some(({ reading }) => reading && reading.nextOffset !== reading.savedOffset);
  }

  advance(partition: TopicPartition, lastOffset: string): void {
    const reading = this.held.get(partitionKey(partition))?.reading;
    if (reading) reading.nextOffset = BigInt(lastOffset) + 1n;
  }

  /** Runs `store` for a fetched batch. If it does not begin where the last one ended, a gap is looked for first. */
  async withBatch(
    batch: TopicPartition & { firstOffset(): string | null },
    requireMembership: () => Promise<void>,
    store: () => Promise<void>,
  ): Promise<void> {
    const held = this.held.get(partitionKey(batch));
    if (!held?.reading) return;
    const { reading } = held;
    const first = BigInt(batch.firstOffset() ?? reading.nextOffset);
    held.storing = true;
    try {
      if (first !== reading.nextOffset) {
        // A member that was put out of the group unawares fetches from where it was, while another has read on.
        await requireMembership();
        const state = (await this.survey()).find((other) => partitionKey(other) === partitionKey(batch));
        if (!state?.log) return;
        requireSameTopic(reading.topicId, state);
        const { nextOffset } = reading;
        const [start, truncated] = [state.log.start < first ? state.log.start : first, first < nextOffset];
        // Compaction also leaves holes between offsets, but it does not move the start of the log.
        if (truncated || nextOffset < start) await this.store.save([{ ...state, nextOffset, start, truncated }]);
        reading.nextOffset = first;
      }
      await store();
    } finally {
      held.storing = false;
    }
  }

  /** Gives a function that takes a survey begun after this call, saves the positions and resumes what was paused. */
  beginReview(): (states: PartitionState[]) => Promise<void> {
    const { held } = this;
    return async (states) => {
      await this.saveProgress(held, states);
      await this.openPaused(held, states);
    };
  }

  private async saveProgress(held: Map<string, Held>, states: PartitionState[]): Promise<void> {
    const changed = states.flatMap((state) => {
      const { reading, storing } = held.get(partitionKey(state)) ?? {};
      if (!reading || !state.log) return [];
      requireSameTopic(reading.topicId, state);
      const { nextOffset } = reading;
      // Records that are being stored are not lost, even if Kafka has deleted them since they were fetched.
      const start = storing && state.log.start > nextOffset ? nextOffset : state.log.start;
      if (nextOffset === reading.savedOffset && nextOffset >= start) return [];
      return [{ reading, report: { ...state, nextOffset, start, truncated: false } }];
    });
    if (changed.length === 0) return;
    await this.store.save(changed.map(({ report }) => report));
    for (const { reading, report } of changed) {
      reading.savedOffset = laterOffset(report.start, report.nextOffset);
      if (reading.nextOffset === report.nextOffset) reading.nextOffset = reading.savedOffset;
    }
  }

  private async openPaused(held: Map<string, Held>, states: PartitionState[]): Promise<void> {
    if (pausedWithLeader(held, states).length === 0) return;
    const saved = new Map((await this.store.read()).map((position) => [partitionKey(position), position]));
    // The database may have taken long. Beside a position that was saved since, an older survey would show a false gap.
    // If this one fails, the partitions stay paused until the next review.
    const paused = pausedWithLeader(held, await this.survey().catch(() => []));
    if (held !== this.held) return;

    const ready = paused.flatMap(({ entry, state, log }) => {
      const { topic, partition, topicId, committed } = state;
      const before = saved.get(partitionKey(state));
      if (before && isAnotherTopic(before.topicId, topicId)) {
        if (!entry.rewound) this.consumer.seek({ topic, partition, offset: '0' });
        entry.rewound = true;
        // The new id is saved only once Kafka shows the rewound offset, so that a crash cannot lose the rewind.
        if (committed !== null && committed > 0n) return [];
      }
      const truncated = committed === null && before !== undefined && before.nextOffset > log.end;
      return [{ entry, report: { ...state, nextOffset: committed, start: log.start, truncated } }];
    });
    if (ready.length === 0) return;
    await this.store.save(ready.map(({ report }) => report));
    if (held !== this.held) return;

    for (const { entry, report } of ready) {
      const nextOffset = laterOffset(report.start, report.nextOffset);
      entry.reading = { topicId: report.topicId, nextOffset, savedOffset: nextOffset };
      this.consumer.resume([{ topic: entry.topic, partitions: [entry.partition] }]);
    }
  }
}

function pausedWithLeader(
  held: Map<string, Held>,
  states: PartitionState[],
): { entry: Held; state: PartitionState; log: NonNullable<PartitionState['log']> }[] {
  return states.flatMap((state) => {
    const entry = held.get(partitionKey(state));
    return entry?.reading === null && state.log ? [{ entry, state, log: state.log }] : [];
  });
}

function requireSameTopic(knownId: string | null, { topic, topicId }: PartitionState): void {
  if (isAnotherTopic(knownId, topicId)) throw new TopicRecreatedError(`the topic ${topic} was made again`);
}
