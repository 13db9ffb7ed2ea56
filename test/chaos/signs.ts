import { setTimeout as sleep } from 'node:timers/promises';
import type { LogLine } from './node.js';
import type { Prometheus } from './prometheus.js';
import type { Rig } from './rig.js';

/** What does not heal by itself must show this soon. */
export const SHOW_WITHIN_MS = 60_000;

/** How the runbook says that a trouble shows. */
export interface Signs {
  /** True of a line that gives the cause. */
  log(line: LogLine): boolean;
  /** PromQL, as is `alert`. */
  metric: string;
  alert: string;
}

/** A trouble that did not heal by itself, and when each of its signs first showed. Times are epoch milliseconds. */
export interface Sighting {
  trouble: string;
  from: number;
  shown: Record<keyof Signs, number | null>;
}

export function unwritableSigns(cause: RegExp): Signs {
  return {
    log: (line) => line.msg === 'the database cannot take writes' && cause.test(line.cause),
    metric: 'pdfrelay_dependency_up{part="database"} == 0',
    alert: 'ALERTS{alertstate="firing", alertname="WebhooksDependencyDown", part="database"}',
  };
}

export const NO_LEADER_SIGNS: Signs = {
  log: (line) => line.msg === 'a Kafka partition is stalled' && line.cause === 'it has no leader',
  metric: 'pdfrelay_kafka_partition_stalled{reason="no_leader"} == 1',
  alert: 'ALERTS{alertstate="firing", alertname="WebhooksPartitionStalled", reason="no_leader"}',
};

/** The log line must have each of the fields given. */
export function gapSigns(gap: { reason: string; partition?: number; from_offset?: string }): Signs {
  return {
    log: (line) =>
      line.msg === 'Kafka records may have been lost before they were read' &&
      Object.entries(gap).every(([field, value]) => line[field] === value),
    metric: `pdfrelay_intake_gaps_total{reason="${gap.reason}"} > 0
      or pdfrelay_intake_gap_age_seconds{reason="${gap.reason}"} < 900`,
    alert: `ALERTS{alertstate="firing", alertname="WebhooksIntakeGap", reason="${gap.reason}"}`,
  };
}

export function prometheusOf({ prometheus }: Rig): Prometheus {
  if (!prometheus) throw new Error('This run has no Prometheus');
  return prometheus;
}

/**
 * Waits for the alert, which is the last sign to show, or until it is too late. Then notes when each sign showed.
 * The log may name the trouble before `from`, if the first try to record it failed or a failover undid it.
 */
export async function watch(rig: Rig, trouble: string, signs: Signs, from: number, loggedFrom = from): Promise<void> {
  const prometheus = prometheusOf(rig);
  let alert: number | null = null;
  for (let isLate = false; alert === null && !isLate;) {
    isLate = Date.now() > from + SHOW_WITHIN_MS;
    alert = await prometheus.firstTrue(signs.alert, from);
    if (alert === null) await sleep(500);
  }
  const lines = rig.nodes.flatMap((node) => node.logs).filter((line) => line.at >= loggedFrom && signs.log(line));
  const log = lines.length > 0 ? Math.min(...lines.map(({ at }) => at)) : null;
  rig.sightings.push({ trouble, from, shown: { log, metric: await prometheus.firstTrue(signs.metric, from), alert } });
}
