import type { Overview } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { SignedBadge } from '../audit/checkpoint-card.js';
import { paths } from '../navigation/paths.js';
import { formatCount, formatWait, plural } from '../text/format.js';
import { Card, Facts } from '../ui/page.js';
import { Time } from '../ui/time.js';

const GAPS_SHOWN = 3;

export function BacklogCard({ backlog }: { backlog: Overview['backlog'] }): ReactNode {
  return (
    <Card title="Backlog">
      <Facts
        of={{
          'Due now': formatCount(backlog.ready),
          'Longest due': backlog.ready > 0 && formatWait(backlog.oldest_due_seconds * 1000),
          'Being sent': formatCount(backlog.in_flight),
          'Due later': formatCount(backlog.waiting),
          Paused: formatCount(backlog.paused),
          'Held by our fault': backlog.held > 0 && formatCount(backlog.held),
        }}
      />
    </Card>
  );
}

function describeLag(lag: number, leaderless: number): string {
  if (leaderless > 0) return `${formatCount(lag)} or more behind`;
  return lag === 0 ? 'Caught up' : `${formatCount(lag)} behind`;
}

export function KafkaCard({ overview: { kafka } }: { overview: Overview }): ReactNode {
  return (
    <Card title="Kafka">
      {kafka.measured_at === null ? (
        <p className="muted">No process has reported on Kafka. Without KAFKA_BROKERS, messages come over HTTP only.</p>
      ) : (
        <>
          <ul className="stack tight" aria-label="Lag by topic">
            {kafka.topics.map(({ topic, lag, partitions_without_leader }) => (
              <li key={topic} className="row spread">
                <code>{topic}</code>
                <span>{describeLag(lag, partitions_without_leader)}</span>
              </li>
            ))}
          </ul>
          <p className="muted small">
            As of <Time at={kafka.measured_at} />
          </p>
        </>
      )}
      {kafka.gaps.slice(0, GAPS_SHOWN).map(({ detected_at, topic, partition, from_offset, to_offset }) => (
        <p key={`${topic} ${partition} ${detected_at}`} className="small toned" data-tone="bad">
          Gap in <code>{topic}</code>, partition {partition}: offsets {from_offset}{' '}
          {to_offset === null ? 'and later' : `to ${to_offset}`}. Found <Time at={detected_at} />.
        </p>
      ))}
    </Card>
  );
}

export function HistoryCard({ overview: { checkpoint, archive } }: { overview: Overview }): ReactNode {
  return (
    <Card title="History" actions={<SignedBadge signed={checkpoint.signed} />}>
      <Facts
        of={{
          Checkpoint: <Link to={paths.events()}>{plural(checkpoint.size, 'event')}</Link>,
          'Not yet in it':
            checkpoint.lag_events === 0
              ? 'None'
              : `${formatCount(checkpoint.lag_events)}, for ${formatWait(checkpoint.lag_seconds * 1000)}`,
          Archive: archive.archived_before ? (
            <>
              {plural(archive.events, 'event')}, up to <Time at={archive.archived_before} toMinute />
            </>
          ) : archive.enabled ? (
            'On; nothing in it yet'
          ) : (
            'Off'
          ),
        }}
      />
    </Card>
  );
}
