import type { Log } from '#platform';
import type { ConsumerSession } from './consumer-session.js';
import type { DatabaseWriter } from './database-writer.js';
import { CLIENT_ID } from './kafkajs.js';
import { partitionKey, type PartitionState } from './partition.js';
import type { Stall, StallGuard } from './stall-guard.js';

/** A restart rebalances the whole group, so a stall that it does not cure must not cause one after another. */
const RESTART_INTERVAL_MS = 60_000;
const UNKNOWN_CAUSE = 'it has lag, and fetches bring nothing usable';

/** Logs what holds partitions up, as it begins and ends, across a consumer's sessions. */
export class StallReports {
  /** The partitions of the whole group that were stalled at the last survey. */
  stalls: Stall[] = [];
  /** Whether a broker's quota has slowed this process lately. */
  isThrottled = false;
  private restartedAt = -Infinity;

  constructor(
    private readonly guard: Pick<StallGuard, 'observe'>,
    private readonly writer: DatabaseWriter,
    private readonly log: Log,
  ) {}

  /** Takes each survey. Throws, and so restarts the session, when that may cure a stall. */
  review(session: ConsumerSession, states: PartitionState[]): void {
    this.noteThrottling(session.fetchers.isThrottled);
    const before = new Map(this.stalls.map((stall) => [partitionKey(stall), stall]));
    this.stalls = this.guard.observe(states, performance.now(), this.isThrottled);
    for (const stall of this.stalls) {
      if (before.delete(partitionKey(stall))) continue;
      this.log.warn({ ...stall, cause: this.causeOf(stall, session) }, 'a Kafka partition is stalled');
    }
    for (const { topic, partition } of before.values()) {
      this.log.info({ topic, partition }, 'a Kafka partition is no longer stalled');
    }

    const own = this.stalls.find((stall) => this.causeOf(stall, session) === UNKNOWN_CAUSE);
    if (!own || performance.now() - this.restartedAt < RESTART_INTERVAL_MS) return;
    this.restartedAt = performance.now();
    throw new Error(`partition ${own.partition} of ${own.topic} is stalled, so the consumer is restarted`);
  }

  private noteThrottling(isThrottled: boolean): void {
    if (isThrottled === this.isThrottled) return;
    this.isThrottled = isThrottled;
    if (isThrottled) this.log.warn({ client_id: CLIENT_ID }, "Kafka intake is throttled by the broker's quota");
    else this.log.info({}, 'Kafka intake is no longer throttled');
  }

  private causeOf(stall: Stall, session: ConsumerSession): string {
    if (stall.reason === 'no_leader') {
      const unreachable = session.unreachableBrokers.causeFor(stall);
      return unreachable === null ? 'it has no leader' : `its leader cannot be reached: ${unreachable}`;
    }
    if (stall.reason === 'open_transaction') return "its records wait behind a producer's open transaction";
    if (!session.partitions.holds(stall)) return 'it has lag, and another member of the group holds it, or none does';
    if (this.writer.waitsFor) return `its records wait for ${this.writer.waitsFor}`;
    const failure = session.fetchers.failureOf(stall);
    if (failure !== null) return `its next batch cannot be decoded: ${failure}`;
    return this.isThrottled ? "the broker's quota lets none of its records through" : UNKNOWN_CAUSE;
  }
}
