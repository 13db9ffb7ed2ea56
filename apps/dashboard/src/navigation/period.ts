import type { Period } from '#client/rest';
import { serverNow } from '../session/server-clock.js';
import { DAY, formatLocalTime, HOUR, MINUTE } from '../text/format.js';
import { ENDS_BEFORE_START } from '../ui/field-errors.js';
import { toIso } from './moment.js';
import type { UrlFilters } from './use-filters.js';

export const RANGES = {
  '15m': { ms: 15 * MINUTE, short: '15 min', words: 'last 15 minutes' },
  '1h': { ms: HOUR, short: '1 hour', words: 'last hour' },
  '24h': { ms: DAY, short: '24 hours', words: 'last 24 hours' },
  '7d': { ms: 7 * DAY, short: '7 days', words: 'last 7 days' },
  '30d': { ms: 30 * DAY, short: '30 days', words: 'last 30 days' },
};

export type Range = keyof typeof RANGES;

export const RANGE_NAMES: Range[] = ['15m', '1h', '24h', '7d', '30d'];

export const PERIOD_OPTIONS = [
  { value: '', label: 'Any time' },
  ...RANGE_NAMES.map((value) => ({ value, label: RANGES[value].words.replace('last', 'Last') })),
  { value: 'custom', label: 'Between two times' },
];

/** A range moves with the clock; `since` and `until` stay where they are. */
export interface ChosenPeriod extends Period {
  range?: Range;
}

export function readPeriod(filters: UrlFilters): ChosenPeriod {
  const range = filters.oneOf('range', RANGE_NAMES);
  return range ? { range } : { since: toIso(filters.get('since')), until: toIso(filters.get('until')) };
}

export function endProblem({ since, until }: Period): string | undefined {
  return since && until && until < since ? ENDS_BEFORE_START : undefined;
}

export function startOf(range: Range): string {
  return new Date(serverNow() - RANGES[range].ms).toISOString();
}

export function resolvePeriod({ range, since, until }: ChosenPeriod): Period {
  return range ? { since: startOf(range) } : { since, until };
}

export function describePeriod({ range, since, until }: ChosenPeriod): string {
  if (range) return `In the ${RANGES[range].words}`;
  const [from, to] = [since, until].map((time) => time && formatLocalTime(new Date(time)));
  if (from && to) return `From ${from} to ${to}`;
  return from ? `Since ${from}` : to ? `Before ${to}` : 'At any time';
}
