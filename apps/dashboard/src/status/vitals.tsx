import type { Overview } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { RANGES, type Range } from '../navigation/period.js';
import { formatCount, formatRate, formatWait, plural } from '../text/format.js';
import { Icon } from '../ui/icon.js';
import { isBacklogLate, isKafkaInTrouble, kafkaSilenceMs } from './alarms.js';

interface Vital {
  name: string;
  value: string;
  note: string;
  trouble: 'bad' | 'warn' | false;
  to?: string;
}

function kafkaNote(overview: Overview): string {
  const { lag, gaps } = overview.kafka;
  if (gaps.length > 0) return plural(gaps.length, 'gap');
  if (lag === null) return 'Kafka is not read';
  return kafkaSilenceMs(overview) === null ? 'No gaps' : 'Out of date';
}

function vitalsOf(overview: Overview, range: Range): Vital[] {
  const { traffic, backlog, kafka, failing, rejected, batches } = overview;
  const attempts = traffic.attempts.succeeded + traffic.attempts.failed;
  const oldest = (at: string | null): string =>
    at === null ? 'Nothing to do' : `Oldest ${formatWait(Date.parse(traffic.until) - Date.parse(at))}`;
  return [
    {
      name: 'Failing now',
      value: formatCount(failing.destinations),
      note: failing.destinations === 1 ? 'destination' : 'destinations',
      trouble: failing.destinations > 0 && 'bad',
      to: paths.failing(),
    },
    {
      name: 'Failed attempts',
      value: formatRate(attempts === 0 ? null : traffic.attempts.failed / attempts),
      note: `of ${formatCount(attempts)} in ${RANGES[range].short}`,
      trouble: traffic.attempts.failed > attempts / 2 && 'bad',
    },
    {
      name: 'Due now',
      value: formatCount(backlog.ready),
      note: backlog.ready > 0 ? `Oldest ${formatWait(backlog.oldest_due_seconds * 1000)}` : 'No backlog',
      trouble: isBacklogLate(overview) && 'bad',
    },
    {
      name: 'Kafka lag',
      value: kafka.lag === null ? '–' : formatCount(kafka.lag),
      note: kafkaNote(overview),
      trouble: isKafkaInTrouble(overview) && 'bad',
    },
    {
      name: 'Rejected, open',
      value: formatCount(rejected.open),
      note: oldest(rejected.oldest_at),
      trouble: rejected.open > 0 && 'warn',
      to: paths.rejected(),
    },
    {
      name: 'Stuck batches',
      value: formatCount(batches.stuck),
      note: oldest(batches.oldest_at),
      trouble: batches.stuck > 0 && 'warn',
      to: paths.batches(),
    },
  ];
}

export function Vitals({ overview, range }: { overview: Overview; range: Range }): ReactNode {
  return (
    <dl className="figures vitals">
      {vitalsOf(overview, range).map(({ name, value, note, trouble, to }) => (
        <div key={name} className="card figure" data-tone={trouble || undefined}>
          <dt>{to ? <Link to={to}>{name}</Link> : name}</dt>
          <dd className="figure-value">
            {value}
            {trouble && <Icon name="alert" />}
          </dd>
          <dd className="muted small">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
