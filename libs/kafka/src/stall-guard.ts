import { lagOf, partitionKey, type PartitionState, type TopicPartition } from './partition.js';

/** Longer than the group takes to replace a member that was killed. */
export const STALLED_AFTER_MS = 18_000;
/** A fetch has room for only some of the partitions that have a backlog, so the others wait for their turn. */
export const STALLED_IN_BACKLOG_AFTER_MS = 300_000;

export interface Stall extends TopicPartition {
  reason: 'no_leader' | 'no_progress';
}

/** Finds the partitions that have no leader, or have lag while the group's offset stands still, whatever the cause. */
export class StallGuard {
  private seen = new Map<string, { state: PartitionState; since: number; stalled: boolean }>();

  /** Takes each survey in turn, with its time in milliseconds, and gives the partitions that are stalled now. */
  observe(states: PartitionState[], now: number): Stall[] {
    const patience = states.some((state) => this.worksOnBacklog(state))
      ? STALLED_IN_BACKLOG_AFTER_MS
      : STALLED_AFTER_MS;
    const entries = states.map((state) => {
      const before = this.seen.get(partitionKey(state));
      if (!before || !standsStill(before.state, state)) return { state, since: now, stalled: false };
      const stalled = before.stalled || now - before.since >= (state.log ? patience : STALLED_AFTER_MS);
      return { state, since: before.since, stalled };
    });
    this.seen = new Map(entries.map((entry) => [partitionKey(entry.state), entry]));
    return entries
      .filter(({ stalled }) => stalled)
      .map(({ state: { topic, partition, log } }) => ({ topic, partition, reason: log ? 'no_progress' : 'no_leader' }));
  }

  /** It has moved since the last survey, and has still not reached the end that it had then. */
  private worksOnBacklog(state: PartitionState): boolean {
    const before = this.seen.get(partitionKey(state))?.state;
    if (!before?.log || state.committed === null) return false;
    return state.committed !== before.committed && state.committed < before.log.end;
  }
}

function standsStill(before: PartitionState, now: PartitionState): boolean {
  if (before.log === null || now.log === null) return before.log === now.log;
  return before.committed === now.committed && lagOf(before) !== 0 && lagOf(now) !== 0;
}
