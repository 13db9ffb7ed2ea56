import { DEFAULT_RETRY_SCHEDULE_MS } from '#platform';
import type { SavedPosition } from './gaps/find-gaps.js';
import type { TopicAbsence } from './kafkajs.js';
import { hasLeader, laterOffset, partitionKey, type PartitionState } from './partition.js';
import { firstToRead, startingPoint } from './positions/starting-point.js';
import type { FoundOffsets } from './survey-partitions.js';

/** No customer expects a webhook that is older. */
const OLD_AFTER_MS = DEFAULT_RETRY_SCHEDULE_MS.reduce((sum, wait) => sum + wait);

export interface TopicReader {
  positions(): Promise<SavedPosition[]>;
  survey(): Promise<PartitionState[]>;
  offsetsFrom(topics: string[], time: number): Promise<FoundOffsets>;
}

/**
 * Finds the topics that have never been read and would begin with old records. Each is judged once: were it judged
 * again, a process without KAFKA_IGNORE_BEFORE would read the old records as soon as one with it had begun.
 */
export class OldRecords {
  private readonly isOld = new Map<string, boolean>();

  constructor(private readonly now: () => Date) {}

  /** A topic none of whose partitions answers cannot be judged yet, and waits too. */
  async waiting(topics: string[], reader: TopicReader): Promise<Map<string, TopicAbsence>> {
    const unjudged = topics.filter((topic) => !this.isOld.has(topic));
    if (unjudged.length > 0) {
      const read = new Set((await reader.positions()).map(({ topic }) => topic));
      for (const topic of unjudged) if (read.has(topic)) this.isOld.set(topic, false);
      const neverRead = unjudged.filter((topic) => !read.has(topic));
      if (neverRead.length > 0) await this.judge(neverRead, reader);
    }
    const waiting = topics.filter((topic) => this.isOld.get(topic) !== false);
    return new Map(waiting.map((topic) => [topic, this.isOld.has(topic) ? 'old_records' : 'no_leader']));
  }

  private async judge(topics: string[], reader: TopicReader): Promise<void> {
    const states = (await reader.survey()).filter(hasLeader);
    // A log's start will not do for its first record: compaction may have removed that, or it may have no time.
    const [oldest, recent] = await Promise.all([
      reader.offsetsFrom(topics, 1),
      reader.offsetsFrom(topics, this.now().getTime() - OLD_AFTER_MS),
    ]);
    for (const state of states) {
      const [first, firstRecent] = [oldest.get(partitionKey(state)), recent.get(partitionKey(state))];
      if (first === undefined || firstRecent === undefined || this.isOld.get(state.topic)) continue;
      const from = laterOffset(first ?? state.log.end, firstToRead(startingPoint(undefined, state)));
      this.isOld.set(state.topic, from < (firstRecent ?? state.log.end));
    }
  }
}
