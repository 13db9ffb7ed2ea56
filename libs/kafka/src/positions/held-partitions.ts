import { isAnotherTopic } from '../gaps/find-gaps.js';
import { isRebalancing, type Consumer } from '../kafkajs.js';
import { hasLeader, laterOffset, partitionKey } from '../partition.js';
import type { LedPartition, PartitionState, TopicPartition } from '../partition.js';
import type { PositionStore } from './position-store.js';
import { commitMetadata, firstToRead, lostOffsets, startingPoint } from './starting-point.js';

/** The session must end: its offsets belong to a topic that is gone. The next one reads the new topic from its start. */
export class TopicRecreatedError extends Error {}

/** A record's offset goes through these in turn: it is stored, its position is saved, and it is committed to Kafka. */
interface Reading {
  topicId: string | null;
  nextOffset: bigint;
  savedOffset: bigint;
  savedAt: Date;
  committedOffset: bigint | null;
}

interface Held extends TopicPartition {
  /** Null while the partition is paused, until the group's offset has been compared with the saved position. */
  reading: Reading | null;
  storing: boolean;
}

/**
 * The partitions that the group gave this member, and how far each has been read. When records are gone, kafkajs moves
 * on without a word, and in a topic that was made again it reads on from the old offset. This notices both.
 */
export class HeldPartitions {
  private held = new Map<string, Held>();

  constructor(
    private readonly consumer: Pick<Consumer, 'pause' | 'resume' | 'seek' | 'commitOffsets'>,
    private readonly store: PositionStore,
    private readonly survey: () => Promise<PartitionState[]>,
  ) {}

  /** Call it as the group is joined, before anything is fetched. */
  assign(assignment: Record<string, number[]>): void {
    const topics = Object.entries(assignment).map(([topic, partitions]) => ({ topic, partitions }));
    this.consumer.pause(topics);
    const all = topics.flatMap(({ topic, partitions }) =>
      partitions.map((partition): Held => ({ topic, partition, reading: null, storing: false })),
    );
    this.held = new Map(all.map((held) => [partitionKey(held), held]));
  }

  holds(partition: TopicPartition): boolean {
    return this.held.has(partitionKey(partition));
  }

  isPaused(partition: TopicPartition): boolean {
    return this.held.get(partitionKey(partition))?.reading === null;
  }

  get hasUncommittedProgress(): boolean {
    return [...this.held.values()].some(({ reading }) => reading && reading.nextOffset !== reading.committedOffset);
  }

  /** For a batch that holds nothing to store. */
  passOver(partition: TopicPartition, lastOffset: string): void {
    const reading = this.held.get(partitionKey(partition))?.reading;
    if (reading) reading.nextOffset = BigInt(lastOffset) + 1n;
  }

  /**
   * Runs `store` for a fetched batch, which tells `stored` how far it has got. If the batch does not begin where the
   * last one ended, a gap is looked for first.
   */
  async withBatch(
    batch: TopicPartition & { firstOffset(): string | null },
    requireMembership: () => Promise<void>,
    store: (stored: (lastOffset: string) => void) => Promise<void>,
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
        if (truncated) reading.savedOffset = start;
        reading.nextOffset = first;
      }
      await store((lastOffset) => (reading.nextOffset = BigInt(lastOffset) + 1n));
    } finally {
      held.storing = false;
    }
  }

  /**
   * Gives a function that takes a survey begun after this call. It saves the positions, resumes what was paused, and
   * commits what is saved.
   */
  beginReview(): (states: PartitionState[]) => Promise<void> {
    const { held } = this;
    return async (states) => {
      const didSave = await this.saveProgress(held, states);
      const paused = states.filter(hasLeader).filter((state) => held.get(partitionKey(state))?.reading === null);
      if (paused.length > 0) await this.open(held, paused);
      // With nothing to save, only a read shows that the database has changed.
      else if (!didSave) await this.store.read();
      if (held === this.held) await this.commitSaved();
    };
  }

  private async saveProgress(held: Map<string, Held>, states: PartitionState[]): Promise<boolean> {
    const changed = states.flatMap((state) => {
      const { reading, storing } = held.get(partitionKey(state)) ?? {};
      if (!reading) return [];
      requireSameTopic(reading.topicId, state);
      const { nextOffset } = reading;
      const logStart = state.log?.start ?? nextOffset;
      // Records that are being stored are not lost, even if Kafka has deleted them since they were fetched.
      const start = storing && logStart > nextOffset ? nextOffset : logStart;
      if (nextOffset === reading.savedOffset && nextOffset >= start) return [];
      return [{ reading, report: { ...state, nextOffset, start, truncated: false } }];
    });
    if (changed.length === 0) return false;
    const savedAt = await this.store.save(changed.map(({ report }) => report));
    for (const { reading, report } of changed) {
      reading.savedOffset = laterOffset(report.start, report.nextOffset);
      reading.savedAt = savedAt;
      if (reading.nextOffset === report.nextOffset) reading.nextOffset = reading.savedOffset;
    }
    return true;
  }

  private async open(held: Map<string, Held>, paused: LedPartition[]): Promise<void> {
    const saved = new Map((await this.store.read()).map((position) => [partitionKey(position), position]));
    // First, because the next commit overwrites the only sign of it.
    const lost = paused.flatMap((state) => lostOffsets(saved.get(partitionKey(state)), state) ?? []);
    if (lost.length > 0) await this.store.recordRollback(lost);

    // The database may have taken long. Beside a position that was saved since, an older survey would show a false gap.
    // If this one fails, the partitions stay paused until the next review.
    const states: PartitionState[] = await this.survey().catch(() => []);
    const keys = new Set(paused.map(partitionKey));
    const ready = states.filter(hasLeader).flatMap((state) => {
      const key = partitionKey(state);
      const entry = held.get(key);
      return entry && keys.has(key) ? [{ entry, state, report: startingPoint(saved.get(key), state) }] : [];
    });
    if (ready.length === 0 || held !== this.held) return;
    const savedAt = await this.store.save(ready.map(({ report }) => report));
    if (held !== this.held) return;

    for (const { entry, state, report } of ready) {
      const { topic, partition, topicId, committed } = state;
      const nextOffset = firstToRead(report);
      entry.reading = { topicId, nextOffset, savedOffset: nextOffset, savedAt, committedOffset: committed };
      this.consumer.seek({ topic, partition, offset: String(nextOffset) });
      this.consumer.resume([{ topic, partitions: [partition] }]);
    }
  }

  private async commitSaved(): Promise<void> {
    const due = [...this.held.values()].flatMap(({ topic, partition, reading }) =>
      reading && reading.savedOffset !== reading.committedOffset
        ? [{ topic, partition, reading, offset: reading.savedOffset }]
        : [],
    );
    if (due.length === 0) return;
    const offsets = due.map(({ topic, partition, reading, offset }) => ({
      topic,
      partition,
      offset: String(offset),
      metadata: commitMetadata(reading.topicId, offset, reading.savedAt),
    }));
    await this.consumer.commitOffsets(offsets).catch((error: unknown) => {
      if (!isRebalancing(error)) throw error;
    });
    for (const { reading, offset } of due) reading.committedOffset = offset;
  }
}

function requireSameTopic(knownId: string | null, { topic, topicId }: PartitionState): void {
  if (isAnotherTopic(knownId, topicId)) throw new TopicRecreatedError(`the topic ${topic} was made again`);
}
