import { DEFAULT_RETRY_SCHEDULE_MS } from '#platform';
import type { SavedPosition } from './gaps/find-gaps.js';
import { hasLeader, laterOffset, partitionKey, type PartitionState } from './partition.js';
import { firstToRead, startingPoint } from './positions/starting-point.js';

/** No customer expects a webhook that is older. */
export const OLD_AFTER_MS = DEFAULT_RETRY_SCHEDULE_MS.reduce((sum, wait) => sum + wait);

export interface TopicReader {
  positions(): Promise<SavedPosition[]>;
  survey(): Promise<PartitionState[]>;
  offsetsFrom(topics: string[], time: number): Promise<Map<string, { offset: bigint }>>;
}

/**
 * Finds the topics that have never been read and would begin with old records. Each is judged once: were it judged
 * again, a process without KAFKA_IGNORE_BEFORE would read the old records as soon as one with it had begun.
 */
export class OldRecords {
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly now: () => Date) {}

  async topicsWithThem(topics: string[], reader: TopicReader): Promise<string[]> {
    const unjudged = topics.filter((topic) => !this.verdicts.has(topic));
    if (unjudged.length > 0) {
      const read = new Set((await reader.positions()).map(({ topic }) => topic));
      const neverRead = unjudged.filter((topic) => !read.has(topic));
      const old = neverRead.length > 0 ? await this.beginningWithOldRecords(neverRead, reader) : [];
      for (const topic of unjudged) this.verdicts.set(topic, old.includes(topic));
    }
    return topics.filter((topic) => this.verdicts.get(topic));
  }

  private async beginningWithOldRecords(topics: string[], reader: TopicReader): Promise<string[]> {
    const states = (await reader.survey()).filter(hasLeader);
    // A log's start will not do for its first record: compaction may have removed that, or it may have no time.
    const [oldest, recent] = await Promise.all([
      reader.offsetsFrom(topics, 1),
      reader.offsetsFrom(topics, this.now().getTime() - OLD_AFTER_MS),
    ]);
    return states.flatMap((state) => {
      const [first, firstRecent] = [oldest.get(partitionKey(state)), recent.get(partitionKey(state))];
      if (!first) return [];
      const from = laterOffset(first.offset, firstToRead(startingPoint(undefined, state)));
      return from < (firstRecent?.offset ?? state.log.end) ? [state.topic] : [];
    });
  }
}
