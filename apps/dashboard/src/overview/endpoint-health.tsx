import type { Endpoint, Stats, StatusCounts } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { STATUS_LOOKS, STATUSES } from '../deliveries/status.js';
import { paths } from '../navigation/paths.js';
import type { Range } from '../navigation/period.js';
import { formatRate, plural, shortUrl } from '../text/format.js';
import { Card } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Clipped } from '../ui/table.js';
import { Badge, type Tone } from '../ui/tone.js';
import { sum } from './chart.js';

interface EndpointHealthProps {
  account: string;
  range: Range;
  stats: Stats;
  endpoints: Endpoint[];
}

/** A delivery that is being retried counts against an endpoint: it takes a day to become `failed`. */
function judge(counts: StatusCounts | undefined): { label: string; tone: Tone } {
  const bad = counts ? counts.failed + counts.retrying : 0;
  const tried = bad + (counts?.succeeded ?? 0);
  if (tried === 0) return { label: 'Idle', tone: 'plain' };
  if (bad / tried >= 0.5) return { label: 'Failing', tone: 'bad' };
  return bad / tried >= 0.02 ? { label: 'Degraded', tone: 'warn' } : { label: 'Healthy', tone: 'good' };
}

export function EndpointHealth({ account, range, stats, endpoints }: EndpointHealthProps): ReactNode {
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
  const all = perRequest
    ? [...rows, { id: null, description: null, name: 'URLs that came with a job', enabled: true, own: perRequest }]
    : rows;

  return (
    <Card title="Endpoint health" flush>
      {all.length === 0 && (
        <Empty
          icon="link"
          title="No endpoints yet"
          action={
            <Link className="button" to={paths.settings(account)}>
              Go to settings
            </Link>
          }
        >
          Add the URL that should hear when a job finishes.
        </Empty>
      )}
      <div className="divided">
        {all.map(({ id, name, description, enabled, own }) => (
          <Link key={id ?? ''} className="health" to={paths.deliveries(account, { endpoint: id, range })}>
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
              {own && own.success_rate !== null && `${formatRate(own.success_rate)} success`}
              <span className="meter">
                {own &&
                  STATUSES.map((status) => (
                    <i key={status} data-tone={STATUS_LOOKS[status].tone} style={{ flexGrow: own.counts[status] }} />
                  ))}
              </span>
            </span>
            {enabled ? <Badge {...judge(own?.counts)} /> : <Badge label="Disabled" />}
          </Link>
        ))}
      </div>
    </Card>
  );
}
