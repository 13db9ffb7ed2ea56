/** Offsets of one partition that were stored once, and that the database no longer holds. */
export interface LostOffsets {
  topic: string;
  partition: number;
  from_offset: string;
  /** Inclusive. */
  to_offset: string;
}

/**
 * A notice: the group has offsets that this service committed, beyond the positions in the database. As a position is
 * saved before its offset is committed, the database went back in time. These offsets are about to be read again.
 * Each process tells of its own partitions, and may tell of the same offsets twice.
 */
export class KafkaPositionsLost {
  private readonly work: Promise<unknown>[] = [];

  constructor(
    readonly groupId: string,
    readonly offsets: readonly LostOffsets[],
  ) {}

  /**
   * Reading again overwrites the group's offsets, which are the only evidence. So it waits for the work that a handler
   * passes here before its first `await`. If that work fails, the notice is published again.
   */
  holdReadingUntil(work: Promise<unknown>): void {
    this.work.push(work);
  }

  async handled(): Promise<void> {
    await Promise.all(this.work);
  }
}
