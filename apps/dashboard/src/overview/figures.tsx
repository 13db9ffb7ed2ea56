import type { AttemptCounts, Stats } from '#client/rest';
import type { ReactNode } from 'react';
import { RANGES, type Range } from '../navigation/period.js';
import { formatCount, formatLatency, formatRate } from '../text/format.js';

export function attemptSuccessRate({ succeeded, failed }: AttemptCounts): number | null {
  return succeeded + failed === 0 ? null : succeeded / (succeeded + failed);
}

export function Figures({ stats, range }: { stats: Stats; range: Range }): ReactNode {
  const { total, counts, attempts, first_attempt_success_rate: firstTry, latency_ms } = stats;
  const figures = [
    [
      'Deliveries',
      formatCount(total),
      `${formatCount(counts.succeeded)} arrived, ${formatCount(counts.pending + counts.retrying)} waiting`,
    ],
    [
      'Successful attempts',
      formatRate(attemptSuccessRate(attempts)),
      `${formatCount(attempts.succeeded)} of ${formatCount(attempts.succeeded + attempts.failed)}${firstTry === null ? '' : `; ${formatRate(firstTry)} of first tries`}`,
    ],
    ['Failed attempts', formatCount(attempts.failed), `In the ${RANGES[range].words}`],
    [
      'Median response',
      formatLatency(latency_ms.p50),
      latency_ms.p99 === null ? 'No attempts yet' : `Estimated; 99% within ${formatLatency(latency_ms.p99)}`,
    ],
  ];
  return (
    <dl className="figures">
      {figures.map(([name, value, note]) => (
        <div key={name} className="card figure">
          <dt>{name}</dt>
          <dd className="figure-value">{value}</dd>
          <dd className="muted small">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
