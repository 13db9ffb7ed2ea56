import type { Evidence, StoredEvent } from './evidence.js';
import type { DroppedRecord } from './ledger.js';
import { SHOW_WITHIN_MS } from './signs.js';
import type { Rule } from './stories.js';

const gapsOf = ({ events }: Evidence): StoredEvent[] => events.filter(({ type }) => type === 'IntakeGapDetected');

function isCovered({ partition, offset, droppedAt }: DroppedRecord, gaps: StoredEvent[]): boolean {
  for (const { data, at } of gaps) {
    if (data.partition !== partition || at < droppedAt) continue;
    if (offset >= Number(data.from_offset) && offset <= Number(data.to_offset ?? Infinity)) return true;
    // The offsets of later gaps are those of another topic.
    if (data.reason === 'topic_recreated') break;
  }
  return false;
}

/** Nothing fails in silence. */
export const INTAKE_RULES = {
  *'what Kafka dropped unread lies in a gap on record'(evidence, stories) {
    const gaps = gapsOf(evidence);
    const recorded = new Set([...stories.values()].map(({ jobId }) => jobId));
    for (const [jobId, record] of evidence.dropped) {
      if (recorded.has(jobId) || isCovered(record, gaps)) continue;
      yield `${jobId}, at offset ${record.offset} of partition ${record.partition}, is in no gap`;
    }
    for (const { stream, data, at } of gaps) {
      const isTrue = evidence.losses.some((loss) => loss.reason === data.reason && loss.at <= at);
      if (!isTrue) yield `${stream} says ${data.reason}, which had not happened`;
    }
  },

  *'what does not heal shows within a minute in the log, a metric and an alert'({ sightings }) {
    for (const { trouble, from, shown } of sightings) {
      for (const [sign, at] of Object.entries(shown)) {
        if (at === null) yield `${trouble} showed in no ${sign}`;
        else if (at - from > SHOW_WITHIN_MS) yield `${trouble} showed in the ${sign} only after ${at - from} ms`;
      }
    }
  },

  *'every exit logs its reason'({ exits }) {
    for (const { server, wasKilled, reason } of exits) {
      if (!wasKilled && reason === null) yield `${server} exited without a reason in its log`;
    }
  },
} satisfies Record<string, Rule>;
