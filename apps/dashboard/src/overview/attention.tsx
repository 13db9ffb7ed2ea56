import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { startOf } from '../navigation/period.js';
import { useLive } from '../session/requests.js';
import { Icon } from '../ui/icon.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { TimelineMark } from '../ui/tone.js';
import { findConcerns, type Concern, type Situation } from './concerns.js';

export function Attention(situation: Situation): ReactNode {
  const { account, range } = situation;
  const skipped = useLive(
    ['skipped-counts', account, range],
    (client) => client.countSkipped(account, { since: startOf(range) }),
    { keepLast: true },
  );
  return (
    <Card title="Needs attention" flush>
      <Loaded query={skipped}>{(counts) => <Concerns concerns={findConcerns(situation, counts)} />}</Loaded>
    </Card>
  );
}

function Concerns({ concerns }: { concerns: Concern[] }): ReactNode {
  return (
    <ul className="attention divided">
      {concerns.map(({ tone, icon, title, advice, to }, index) => (
        <li key={index}>
          <Link to={to}>
            <TimelineMark tone={tone} icon={icon} />
            <span>
              <strong>{title}</strong>
              <span className="muted small">{advice}</span>
            </span>
            <Icon name="right" />
          </Link>
        </li>
      ))}
      {concerns.length === 0 && (
        <li>
          <div>
            <TimelineMark tone="good" icon="check" />
            <span>
              <strong>Nothing needs attention</strong>
              <span className="muted small">Nothing is undelivered, cancelled or skipped.</span>
            </span>
          </div>
        </li>
      )}
    </ul>
  );
}
