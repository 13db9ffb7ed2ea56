import type { Overview } from '#client/rest';
import { paths } from '../navigation/paths.js';
import { formatLocalTime, formatWait, MINUTE, plural, sentence } from '../text/format.js';

/** These three are the limits of the alert rules in deploy/alerts.yml. */
const LATE_BACKLOG_SECONDS = 900;
const LATE_CHECKPOINT_SECONDS = 300;
const HIGH_LAG = 10_000;

const KAFKA_SILENCE_MS = 2 * MINUTE;
const MOST_NAMED = 5;

type Figures = Pick<Overview, 'now' | 'backlog' | 'kafka' | 'checkpoint' | 'rollbacks'> & {
  archive: Pick<Overview['archive'], 'problem' | 'damaged'>;
};

export interface Alarm {
  title: string;
  advice: string;
  link?: { to: string; label: string };
}

/** By the server's clock, so that a wrong one in the browser raises no alarm. */
export function ageMs({ now }: Figures, time: string): number {
  return Date.parse(now) - Date.parse(time);
}

export function isBacklogLate({ backlog }: Figures): boolean {
  return backlog.oldest_due_seconds > LATE_BACKLOG_SECONDS;
}

/** How long no process has reported on Kafka. Null if one has lately, or none ever did. */
export function kafkaSilenceMs(figures: Figures): number | null {
  const { measured_at } = figures.kafka;
  const silence = measured_at === null ? 0 : ageMs(figures, measured_at);
  return silence > KAFKA_SILENCE_MS ? silence : null;
}

function leaderlessPartitions({ kafka }: Figures): number {
  return kafka.topics.reduce((total, topic) => total + topic.partitions_without_leader, 0);
}

export function isKafkaInTrouble(figures: Figures): boolean {
  return (
    figures.kafka.gaps.length > 0 ||
    (figures.kafka.lag ?? 0) > HIGH_LAG ||
    leaderlessPartitions(figures) > 0 ||
    kafkaSilenceMs(figures) !== null
  );
}

function rollbackAlarm({ detected_at, publish_again_since, paused_accounts }: Figures['rollbacks'][number]): Alarm {
  const [found, since] = [detected_at, publish_again_since].map((time) => formatLocalTime(new Date(time)));
  const named =
    paused_accounts.slice(0, MOST_NAMED).join(', ') + (paused_accounts.length > MOST_NAMED ? ' and more' : '');
  return {
    title: `The database went back in time, as found on ${found}`,
    advice:
      `Producers that use HTTP must publish again what they sent since ${since}. Kafka’s records are read again by themselves. ` +
      `Run pdfrelay-webhooks restored with the logs.${named && ` Accounts that were paused for it: ${named}.`}`,
    link: named ? { to: paths.accounts, label: 'See the accounts' } : undefined,
  };
}

/** What is wrong on our own side, the worst first. Failing receivers are not among these. */
export function findAlarms(figures: Figures): Alarm[] {
  const { backlog, kafka, checkpoint, archive, rollbacks } = figures;
  const leaderless = leaderlessPartitions(figures);
  const silence = kafkaSilenceMs(figures);
  const candidates: (Alarm | false)[] = [
    ...rollbacks.map(rollbackAlarm),
    kafka.gaps.length > 0 && {
      title: 'Kafka dropped records before they were read',
      advice: 'Their webhooks will not be sent unless the conversion services publish them again.',
      link: { to: paths.events({ type: 'IntakeGapDetected' }), label: 'See the gaps' },
    },
    silence !== null && {
      title: `Nothing has read Kafka for ${formatWait(silence)}`,
      advice: 'Check that a process with the ingest role is running and can reach the brokers.',
    },
    leaderless > 0 && {
      title: `${plural(leaderless, 'Kafka partition has', 'Kafka partitions have')} no leader`,
      advice: 'Nothing is read from a partition until a broker leads it again, and its lag is not known.',
    },
    backlog.held > 0 && {
      title: `${plural(backlog.held, 'delivery is', 'deliveries are')} held by a fault on our side`,
      advice: 'The server’s log names the cause.',
    },
    isBacklogLate(figures) && {
      title: `A delivery has been due for ${formatWait(backlog.oldest_due_seconds * 1000)}`,
      advice:
        'Look for a slow or rate-limited destination, and check that a process with the dispatch role is running.',
    },
    (kafka.lag ?? 0) > HIGH_LAG && {
      title: `Intake is ${plural(kafka.lag ?? 0, 'record')} behind Kafka`,
      advice: 'Those webhooks are late. If the lag grows, look for a stalled partition or add an ingest process.',
    },
    checkpoint.lag_seconds > LATE_CHECKPOINT_SECONDS && {
      title: `The checkpoint is ${formatWait(checkpoint.lag_seconds * 1000)} behind`,
      advice: 'Webhooks are not affected, but newer events are not sealed against tampering yet.',
    },
    archive.damaged.length > 0 && {
      title: 'Part of the archive is damaged',
      advice: `${archive.damaged.slice(0, 3).join(' ')} Restore it from a copy, then run pdfrelay-webhooks audit verify.`,
    },
    archive.problem !== null && {
      title: 'Archiving is failing, so the database keeps growing',
      advice: sentence(archive.problem),
    },
  ];
  return candidates.filter((alarm) => alarm !== false);
}
