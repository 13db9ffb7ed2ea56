import type { Overview } from '#client/rest';
import type { ReactNode } from 'react';
import { RangeFilter } from '../navigation/period-filter.js';
import { RANGE_NAMES, RANGES, startOf, type Range } from '../navigation/period.js';
import { useFilters } from '../navigation/use-filters.js';
import { ATTEMPT_BARS, Chart, describeZone, Legend } from '../overview/chart.js';
import { useLive } from '../session/requests.js';
import { plural } from '../text/format.js';
import { ButtonLink } from '../ui/button.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { Notice } from '../ui/tone.js';
import { findAlarms } from './alarms.js';
import { FailingGroups } from './failing-groups.js';
import { BacklogCard, HistoryCard, KafkaCard } from './service-cards.js';
import { Vitals } from './vitals.js';

export function StatusPage(): ReactNode {
  const filters = useFilters();
  const range = filters.oneOf('range', RANGE_NAMES) ?? '1h';
  const overview = useLive(['installation', range], (client) => client.getOverview({ since: startOf(range) }), {
    keepLast: true,
  });

  return (
    <Page
      title="Status"
      description={`All accounts${overview.error ? '' : ', right now'}. The period is for traffic and Kafka gaps.`}
      actions={<RangeFilter range={range} />}
    >
      <Loaded query={overview} framed>
        {(overview) => (
          <>
            <Alarms overview={overview} />
            <Vitals overview={overview} range={range} />
            <FailingGroups failing={overview.failing} />
            <TrafficCard traffic={overview.traffic} range={range} />
            <div className="columns three">
              <BacklogCard backlog={overview.backlog} />
              <KafkaCard overview={overview} />
              <HistoryCard overview={overview} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Alarms({ overview }: { overview: Overview }): ReactNode {
  const alarms = findAlarms(overview);
  if (alarms.length === 0) return null;
  return (
    <div className="stack tight">
      {alarms.map(({ title, advice, link }) => (
        <Notice
          key={title}
          tone="bad"
          title={title}
          action={link && <ButtonLink to={link.to}>{link.label}</ButtonLink>}
        >
          {advice}
        </Notice>
      ))}
    </div>
  );
}

/** By attempts, which show an outage at once: a delivery takes a day to become `failed`. */
function TrafficCard({ traffic, range }: { traffic: Overview['traffic']; range: Range }): ReactNode {
  const any = traffic.attempts.succeeded + traffic.attempts.failed > 0;
  return (
    <Card
      title="Attempts over time"
      description={`${plural(traffic.total, 'new delivery', 'new deliveries')}. ${describeZone(traffic)}`}
      actions={any && <Legend totals={traffic} bars={ATTEMPT_BARS} />}
    >
      {any ? (
        <Chart stats={traffic} bars={ATTEMPT_BARS} />
      ) : (
        <Empty icon="chart" title={`Nothing was sent in the ${RANGES[range].words}`}>
          Pick a longer period, or check that messages are being published.
        </Empty>
      )}
    </Card>
  );
}
