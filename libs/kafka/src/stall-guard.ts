import { partitionKey, readableLagOf, type PartitionState, type TopicPartition } from './partition.js';

/** Longer than the group takes to replace a member that was killed. */
export const STALLED_AFTER_MS = 18_000;
/** A fetch has room for only some of the partitions that have a backlog, so the others wait for their turn. */
export const STALLED_IN_BACKLOG_AFTER_MS = 300_000;
/** With a survey every 10 s, it is named within a minute. */
export const TRANSACTION_OPEN_FOR_MS = 50_000;
/** Steady traffic is committed within this time, so only what has waited longer is a backlog. */
const BACKLOG_AFTER_MS = 2000;

export interface Stall extends TopicPartition {
  reason: 'no_leader' | 'no_progress' | 'open_transaction';
}

interface Seen {
  state: PartitionState;
  since: number;
  stalled: boolean;
  /** Since when the same open transaction has held records back. */
  blockedSince: number;
}

/** Finds the partitions that have no leader, or have lag while the group's offset stands still, whatever the cause. */
export class StallGuard {
  private seen = new Map<string, Seen>();
  private sample = { states: new Map<string, PartitionState>(), at: -Infinity };
  private backlogAt = -Infinity;

  /**
   * Takes each survey in turn, with its time in milliseconds, and gives the partitions that are stalled now. Under a
   * broker's quota, partitions wait for their turn as in a backlog.
   */
  observe(states: PartitionState[], now: number, isThrottled = false): Stall[] {
    this.lookForBacklog(states, now);
    const takesTurns = isThrottled || now - this.backlogAt < STALLED_AFTER_MS;
    const patience = takesTurns ? STALLED_IN_BACKLOG_AFTER_MS : STALLED_AFTER_MS;
    const entries = states.map((state): Seen => {
      const before = this.seen.get(partitionKey(state));
      const blockedSince = before && staysBlocked(before.state, state) ? before.blockedSince : now;
      if (!before || !standsStill(before.state, state)) return { state, since: now, stalled: false, blockedSince };
      const stalled = before.stalled || now - before.since >= (state.log ? patience : STALLED_AFTER_MS);
      return { state, since: before.since, stalled, blockedSince };
    });
    this.seen = new Map(entries.map((entry) => [partitionKey(entry.state), entry]));
    return entries.flatMap(({ state: { topic, partition, log }, stalled, blockedSince }): Stall[] => {
      if (stalled) return [{ topic, partition, reason: log ? 'no_progress' : 'no_leader' }];
      return now - blockedSince >= TRANSACTION_OPEN_FOR_MS ? [{ topic, partition, reason: 'open_transaction' }] : [];
    });
  }

  private lookForBacklog(states: PartitionState[], now: number): void {
    if (now - this.sample.at < BACKLOG_AFTER_MS) return;
    if (states.some((state) => worksOnBacklog(this.sample.states.get(partitionKey(state)), state))) {
      this.backlogAt = now;
    }
    this.sample = { states: new Map(states.map((state) => [partitionKey(state), state])), at: now };
  }
}

/** It has moved, and has still not reached the end that it had before. */
function worksOnBacklog(before: PartitionState | undefined, now: PartitionState): boolean {
  if (!before?.log || now.committed === null || before.committed === null) return false;
  return now.committed !== before.committed && now.committed < before.log.end;
}

function standsStill(before: PartitionState, now: PartitionState): boolean {
  if (before.log === null || now.log === null) return before.log === now.log;
  return before.committed === now.committed && readableLagOf(before) !== 0 && readableLagOf(now) !== 0;
}

function staysBlocked({ log: before }: PartitionState, { log: now }: PartitionState): boolean {
  return before !== null && now !== null && before.end < before.writtenEnd && before.end === now.end;
}
