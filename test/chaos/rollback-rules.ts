import type { Evidence } from './evidence.js';
import type { Rule } from './stories.js';

/** The periods for which history tells HTTP producers to publish again. */
export function recordedRollbacks({ events }: Evidence): { since: number; until: number }[] {
  return events
    .filter(({ type }) => type === 'HistoryRolledBack')
    .map(({ stream, at }) => {
      const times = events.flatMap((event) => (event.stream === stream ? (event.data.publish_again_since ?? []) : []));
      return { since: Date.parse(times.at(-1)), until: at };
    });
}

export const ROLLBACK_RULES = {
  *'every record that Kafka still holds is delivered'({ heldByKafka }, stories) {
    const recorded = new Set([...stories.values()].map(({ jobId }) => jobId));
    for (const jobId of heldByKafka) if (!recorded.has(jobId)) yield `${jobId} is in Kafka, and has no delivery`;
  },

  *'nothing goes to a URL or with a secret that the database does not hold'({ probePosts }) {
    for (const { jobId, undoneUrl, undoneSecret } of probePosts) {
      if (undoneUrl) yield `${jobId} went to a URL that a failover had undone`;
      if (undoneSecret) yield `${jobId} was signed with a secret that a failover had undone`;
    }
  },

  *'each rollback is on record once, and nothing else is'({ events, failovers }) {
    const records = events.filter(({ type }) => type === 'HistoryRolledBack');
    const failoverOf = (position: number): number => failovers.findLastIndex((each) => each.keptPosition < position);
    for (const { stream, position } of records) if (failoverOf(position) < 0) yield `${stream} follows no failover`;
    for (const [n, { lostEvents, witnesses }] of failovers.entries()) {
      const { length } = records.filter(({ position }) => failoverOf(position) === n);
      if (length > 1 || (length === 0 && witnesses > 0)) {
        yield `failover ${n + 1} lost ${lostEvents} events, and is on record ${length} times`;
      }
    }
  },
} satisfies Record<string, Rule>;
