import type { Overview } from '#client/rest';
import { facts, shortTime } from '../table.js';
import { counted } from '../terminal.js';

/** A minute with no report, plus the minute to which the end of the overview's period is rounded up. */
const KAFKA_SILENT_MS = 120_000;

/** One line for each figure. A line that calls for an operator names the command that goes further. */
export function describeOverview(overview: Overview): string {
  const { traffic, backlog, kafka, failing, rejected, batches, checkpoint, archive } = overview;
  const causes = Object.fromEntries(failing.causes.map(({ last_error, destinations }) => [last_error, destinations]));
  return facts([
    ...overview.rollbacks.map((rollback) => ['Rolled back', describeRollback(rollback)] as const),
    ['Deliveries', `${number(traffic.total)} since ${shortTime(traffic.since)}${breakdown(traffic.counts)}`],
    ['Attempts', number(traffic.attempts.succeeded + traffic.attempts.failed) + breakdown(traffic.attempts)],
    ['Backlog', describeBacklog(backlog)],
    ['Kafka', describeLag(kafka, overview.now)],
    ...kafka.gaps.map((gap) => ['Kafka gap', describeGap(gap)] as const),
    ['Failing', counted(failing.destinations, 'destination') + breakdown(causes)],
    [
      'Rejected',
      `${number(rejected.open)}${rejected.capped ? '+' : ''} open${oldest(rejected.oldest_at, 'rejected list --status open')}`,
    ],
    [
      'Batches',
      `${number(batches.stuck)}${batches.capped ? '+' : ''} stuck${oldest(batches.oldest_at, 'batches list --until 1h')}`,
    ],
    ['Checkpoint', describeCheckpoint(checkpoint)],
    ['Archive', describeArchive(archive)],
    ['Archive failed', archive.problem],
    ['Archive damaged', archive.damaged.join(' ') || null],
  ]);
}

function describeRollback({ detected_at, publish_again_since }: Overview['rollbacks'][number]): string {
  return `found ${shortTime(detected_at)}; HTTP producers must publish again since ${publish_again_since}: see "restored --help"`;
}

function describeBacklog({ ready, in_flight, waiting, paused, held, oldest_due_seconds }: Overview['backlog']): string {
  return [
    `${number(ready)} due${oldest_due_seconds > 0 ? ` (the oldest for ${age(oldest_due_seconds)})` : ''}`,
    `${number(in_flight)} in flight`,
    `${number(waiting)} due later${held > 0 ? ` (${number(held)} held by a fault of ours)` : ''}`,
    `${number(paused)} paused`,
  ].join(', ');
}

function describeLag({ lag, measured_at, topics }: Overview['kafka'], serverNow: string): string {
  if (lag === null || measured_at === null) return 'no process has reported on it';
  const byTopic = breakdown(Object.fromEntries(topics.map(({ topic, lag }) => [`in ${topic}`, lag])));
  const leaderless = topics.reduce((sum, topic) => sum + topic.partitions_without_leader, 0);
  const isStale = Date.parse(serverNow) - Date.parse(measured_at) > KAFKA_SILENT_MS;
  return [
    ...(isStale ? [`nothing has read it since ${shortTime(measured_at)}`] : []),
    `${counted(lag, 'record')} behind${isStale ? ' then' : ''}${byTopic}`,
    ...(leaderless > 0 ? [`${counted(leaderless, 'partition')} with no leader, not counted`] : []),
  ].join('; ');
}

function describeGap(gap: Overview['kafka']['gaps'][number]): string {
  const offsets = `offsets from ${gap.from_offset}${gap.to_offset === null ? '' : ` to ${gap.to_offset}`}`;
  return `${gap.topic}, partition ${gap.partition}, ${offsets}: ${gap.reason}, found ${shortTime(gap.detected_at)}`;
}

function describeCheckpoint({ size, signed, lag_events, lag_seconds }: Overview['checkpoint']): string {
  const lag = lag_events > 0 ? `; ${number(lag_events)} more to cover, the oldest for ${age(lag_seconds)}` : '';
  return `${counted(size, 'event')}, ${signed ? 'signed' : 'not signed'}${lag}`;
}

function describeArchive({ enabled, archived_before, events }: Overview['archive']): string {
  if (archived_before === null) return enabled ? 'on, with nothing archived yet' : 'off';
  return `${enabled ? 'on' : 'off'}; holds ${counted(events, 'event')} from before ${shortTime(archived_before)}`;
}

/** ": 3 succeeded, 1 failed", leaving out what is zero. */
function breakdown(counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? [`${number(count)} ${what}`] : []));
  return parts.length > 0 ? `: ${parts.join(', ')}` : '';
}

function oldest(time: string | null, command: string): string {
  return time === null ? '' : `, the oldest from ${shortTime(time)}: see "${command}"`;
}

function age(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function number(count: number): string {
  return count.toLocaleString('en');
}
