import type { AttemptCounts, Stats } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { JOB_URLS, JOB_URLS_LABEL } from '../deliveries/destination-filter.js';
import { paths } from '../navigation/paths.js';
import { formatRate, plural, shortUrl } from '../text/format.js';
import { ButtonLink } from '../ui/button.js';
import { Card } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Clipped } from '../ui/table.js';
import { Badge, type Tone } from '../ui/tone.js';
import { isSameDestination, type Destination } from '../undelivered/use-undelivered.js';
import { sum } from './chart.js';
import type { Situation } from './concerns.js';
import { attemptSuccessRate } from './figures.js';

const DEGRADED_FROM = 0.02;

/** By attempts, because a delivery takes a day to become `failed`. */
function judge(
  { failing, undelivered, unanswered }: Situation,
  id: string | null,
  attempts: AttemptCounts | undefined,
): { label: string; tone: Tone } {
  const here = ({ endpoint_id }: Destination): boolean => endpoint_id === id;
  // A job's own URL may never be used again, so it counts as failing only while it is owed something.
  const matters = (outage: Destination): boolean =>
    id !== null || undelivered.some((row) => isSameDestination(row, outage));
  if (failing.filter(here).some(matters)) return { label: 'Failing', tone: 'bad' };
  if (unanswered.some(here)) return { label: 'Slow', tone: 'warn' };
  if (undelivered.some(here)) return { label: 'Behind', tone: 'warn' };
  const rate = attempts ? attemptSuccessRate(attempts) : null;
  if (rate === null) return { label: 'Idle', tone: 'plain' };
  return rate <= 1 - DEGRADED_FROM ? { label: 'Degraded', tone: 'warn' } : { label: 'Healthy', tone: 'good' };
}

export function EndpointHealth(situation: Situation): ReactNode {
  const { account, range, stats, endpoints, undelivered, paused } = situation;
  const statsOf = (id: string | null): Stats['endpoints'][number] | undefined =>
    stats.endpoints.find(({ endpoint_id }) => endpoint_id === id);
  const rows = endpoints.map(({ id, url, description, enabled }) => ({
    id,
    description,
    name: shortUrl(url),
    enabled,
    own: statsOf(id),
  }));
  const perRequest = statsOf(null);
  const all =
    perRequest || undelivered.some(({ endpoint_id }) => endpoint_id === null)
      ? [...rows, { id: null, description: null, name: JOB_URLS_LABEL, enabled: true, own: perRequest }]
      : rows;

  return (
    <Card title="Endpoint health" flush>
      {all.length === 0 && (
        <Empty
          icon="link"
          title="No endpoints yet"
          action={<ButtonLink to={paths.settings(account)}>Go to settings</ButtonLink>}
        >
          Add the URL that should hear when a job finishes.
        </Empty>
      )}
      <div className="divided">
        {all.map(({ id, name, description, enabled, own }) => (
          <Link key={id ?? ''} className="health" to={paths.deliveries(account, { endpoint: id ?? JOB_URLS, range })}>
            <span>
              <strong>
                <Clipped text={name} />
              </strong>
              <span className="clip muted small">
                {description && `${description} · `}
                {plural(own ? sum(own.counts) : 0, 'delivery', 'deliveries')}
              </span>
            </span>
            <span className="rate muted small">
              {own &&
                attemptSuccessRate(own.attempts) !== null &&
                `${formatRate(attemptSuccessRate(own.attempts))} success`}
              <span className="meter">
                <i data-tone="good" style={{ flexGrow: own?.attempts.succeeded }} />
                <i data-tone="bad" style={{ flexGrow: own?.attempts.failed }} />
              </span>
            </span>
            {enabled && (paused || endpoints.some((endpoint) => endpoint.id === id && endpoint.paused)) ? (
              <Badge label="Paused" tone="warn" />
            ) : enabled ? (
              <Badge {...judge(situation, id, own?.attempts)} />
            ) : (
              <Badge label="Disabled" />
            )}
          </Link>
        ))}
      </div>
    </Card>
  );
}
