import type { Stats, StatusCounts } from '#client/rest';
import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { STATUS_LOOKS, STATUSES } from '../deliveries/status.js';
import { DAY, formatCount, formatUtc } from '../text/format.js';
import { Dot, type Tone } from '../ui/tone.js';
import { axisTop } from './scale.js';

type Series = Pick<Stats, 'series' | 'since' | 'until' | 'interval'>;
type Bucket = Stats['series'][number];
type Totals = Pick<Bucket, 'counts' | 'attempts'>;

/** What a chart counts, and the parts of each bar from the bottom up. */
interface Bars {
  name: string;
  parts: { label: string; tone: Tone; count: (totals: Totals) => number }[];
}

export const DELIVERY_BARS: Bars = {
  name: 'Deliveries',
  parts: STATUSES.map((status) => ({ ...STATUS_LOOKS[status], count: ({ counts }) => counts[status] })),
};

export const ATTEMPT_BARS: Bars = {
  name: 'Attempts',
  parts: [
    { ...STATUS_LOOKS.succeeded, count: ({ attempts }) => attempts.succeeded },
    { ...STATUS_LOOKS.failed, count: ({ attempts }) => attempts.failed },
  ],
};

const BAR_WIDTH = 0.72;
/** One failure among thousands of successes must still be visible. */
const THINNEST = 0.012;
/** A label further along the axis would stick out of the card. */
const LAST_LABEL_AT = 0.97;

const LOCAL_TIME: Intl.DateTimeFormatOptions = { hour: 'numeric', minute: '2-digit' };
const LOCAL_DAY: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' };
/** The server counts days from midnight UTC. West of UTC, that moment's local date is the day before. */
const UTC_DAY: Intl.DateTimeFormatOptions = { ...LOCAL_DAY, timeZone: 'UTC' };

export function describeZone({ interval }: Series): string {
  if (interval === 'day') return 'Each bar is a day in UTC.';
  return `Times are in your time zone, ${new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')}.`;
}

export function sum(counts: StatusCounts): number {
  return STATUSES.reduce((total, status) => total + counts[status], 0);
}

/** Stacked bars. The drawing is one unit a bucket wide and one unit high, stretched to fit; all text is HTML. */
export function Chart({ stats, bars }: { stats: Series; bars: Bars }): ReactNode {
  const { series } = stats;
  const [chosen, setChosen] = useState<number | null>(null);
  const top = axisTop(
    Math.max(...series.map((bucket) => bars.parts.reduce((total, { count }) => total + count(bucket), 0))),
  );
  const choose = (index: number): void => setChosen(Math.min(Math.max(index, 0), series.length - 1));
  const bucket = chosen === null ? undefined : series[chosen];

  function point({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    choose(Math.floor(((clientX - left) / width) * series.length));
  }

  function press(event: KeyboardEvent): void {
    const from = chosen ?? series.length;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: series.length }[event.key];
    if (event.key === 'Escape') setChosen(null);
    if (to === undefined) return;
    event.preventDefault();
    choose(to);
  }

  return (
    <div className="chart">
      <div className="chart-scale" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{value.toLocaleString(undefined, { notation: 'compact' })}</span>
        ))}
      </div>
      <div
        className="chart-plot"
        role="group"
        aria-label={`${bars.name} by ${stats.interval}. The left and right arrow keys read each bar.`}
        tabIndex={0}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setChosen(null)}
        onKeyDown={press}
        onBlur={() => setChosen(null)}
      >
        <svg viewBox={`0 0 ${series.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          {chosen !== null && <rect className="chosen" x={chosen} width={1} height={1} />}
          {[0, 0.5, 1].map((y) => (
            <line key={y} x2={series.length} y1={y} y2={y} />
          ))}
          {series.map((bucket, index) => (
            <Bar key={bucket.start} index={index} bucket={bucket} bars={bars} top={top} />
          ))}
        </svg>
        <div aria-live="polite">
          {bucket && chosen !== null && (
            <Tip bars={bars} bucket={bucket} index={chosen} buckets={series.length} daily={stats.interval === 'day'} />
          )}
        </div>
      </div>
      <Times stats={stats} />
    </div>
  );
}

function Bar({ index, bucket, bars, top }: { index: number; bucket: Bucket; bars: Bars; top: number }): ReactNode {
  const parts: ReactNode[] = [];
  let y = 1;
  for (const { label, tone, count } of bars.parts.filter(({ count }) => count(bucket) > 0)) {
    const height = Math.max(count(bucket) / top, THINNEST);
    y -= height;
    parts.push(
      <rect key={label} data-tone={tone} x={index + (1 - BAR_WIDTH) / 2} y={y} width={BAR_WIDTH} height={height} />,
    );
  }
  return parts;
}

interface TipProps {
  bars: Bars;
  bucket: Bucket;
  index: number;
  buckets: number;
  daily: boolean;
}

function Tip({ bars, bucket, index, buckets, daily }: TipProps): ReactNode {
  const start = new Date(bucket.start);
  const beside = (count: number): string => `calc(${(100 * count) / buckets}% + 6px)`;
  return (
    <div
      className="chart-tip"
      style={index < buckets / 2 ? { left: beside(index + 1) } : { right: beside(buckets - index) }}
    >
      <strong>{start.toLocaleString(undefined, daily ? UTC_DAY : { ...LOCAL_DAY, ...LOCAL_TIME })}</strong>
      <span className="muted">{daily ? 'The whole day, in UTC' : formatUtc(start).replace(':00.000', '')}</span>
      {bars.parts.map(({ label, tone, count }) => (
        <span key={label} className="row">
          <Dot tone={tone} />
          {label} <strong>{formatCount(count(bucket))}</strong>
        </span>
      ))}
      {bars === DELIVERY_BARS && (
        <span className="row muted">
          Failed attempts <strong>{formatCount(bucket.attempts.failed)}</strong>
        </span>
      )}
    </div>
  );
}

function Times({ stats: { series, since, until, interval } }: { stats: Series }): ReactNode {
  const days = Date.parse(until) - Date.parse(since) > 2 * DAY;
  const format = interval === 'day' ? UTC_DAY : days ? LOCAL_DAY : LOCAL_TIME;
  const every = Math.ceil(series.length / 6);
  const labelled = series
    .map(({ start }, index) => ({ start, index }))
    .filter(({ index }) => index % every === Math.floor(every / 2) && (index + 0.5) / series.length < LAST_LABEL_AT);
  return (
    <div className="chart-times" aria-hidden="true">
      {labelled.map(({ start, index }) => (
        <span key={start} style={{ left: `${(100 * (index + 0.5)) / series.length}%` }}>
          {new Date(start).toLocaleString(undefined, format)}
        </span>
      ))}
    </div>
  );
}

export function Legend({ totals, bars }: { totals: Totals; bars: Bars }): ReactNode {
  return (
    <ul className="row legend">
      {bars.parts
        .filter(({ count }) => count(totals) > 0)
        .map(({ label, tone, count }) => (
          <li key={label} className="row">
            <Dot tone={tone} />
            <span className="muted">{label}</span> {formatCount(count(totals))}
          </li>
        ))}
    </ul>
  );
}
