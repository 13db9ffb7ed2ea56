import type { Overview } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { RANGES, type Range } from '../navigation/period.js';
import { formatRate, formatWait, plural } from '../text/format.js';
import { Icon } from '../ui/icon.js';
import { ageMs, isBacklogLate, isKafkaInTrouble, kafkaSilenceMs } from './alarms.js';

interface Vital {
  name: string;
  value: string;
  note: string;
  trouble: 'bad' | 'warn' | false;
  to?: string;
}

/** From five digits on, as `12K`, so that it fits its tile. */
function shortCount(count: number): string {
  return count.toLocaleString(undefined, { notation: count < 10_000 ? 'standard' : 'compact' });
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
    at === null ? 'Nothing to do' : `Oldest ${formatWait(ageMs(overview, at))}`;
  return [
    {
      name: 'Failing now',
      value: shortCount(failing.destinations),
      note: failing.destinations === 1 ? 'destination' : 'destinations',
      trouble: failing.destinations > 0 && 'bad',
      to: paths.failing(),
    },
    {
      name: 'Failed attempts',
      value: formatRate(attempts === 0 ? null : traffic.attempts.failed / attempts),
      note: `of ${shortCount(attempts)} in ${RANGES[range].short}`,
      trouble: traffic.attempts.failed > attempts / 2 && 'bad',
    },
    {
      name: 'Due now',
      value: shortCount(backlog.ready),
      note: backlog.ready > 0 ? `Oldest ${formatWait(backlog.oldest_due_seconds * 1000)}` : 'No backlog',
      trouble: isBacklogLate(overview) && 'bad',
    },
    {
      name: 'Kafka lag',
      value: kafka.lag === null ? '–' : shortCount(kafka.lag),
      note: kafkaNote(overview),
      trouble: isKafkaInTrouble(overview) && 'bad',
    },
    {
      name: 'Rejected, open',
      value: shortCount(rejected.open) + (rejected.capped ? '+' : ''),
      note: oldest(rejected.oldest_at),
      trouble: rejected.open > 0 && 'warn',
      to: paths.rejected(),
    },
    {
      name: 'Stuck batches',
      value: shortCount(batches.stuck) + (batches.capped ? '+' : ''),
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
