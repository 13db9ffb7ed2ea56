import { useState, type ReactNode } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';
import { Select } from '../ui/fields.js';
import { FilterSegments } from './filter-controls.js';
import { MomentField } from './moment-field.js';
import { endProblem, PERIOD_OPTIONS, RANGE_NAMES, RANGES, readPeriod, startOf, type Range } from './period.js';
import { useFilters } from './use-filters.js';

const RANGE_OPTIONS = RANGE_NAMES.map((value) => ({ value, label: RANGES[value].short }));

export function PeriodFilter(): ReactNode {
  const filters = useFilters();
  const period = readPeriod(filters);
  const custom = filters.get('range') === 'custom' || Boolean(period.since ?? period.until);

  // Typing replaces the history entry. Any other change of address, such as Back, fills the fields anew.
  const { key } = useLocation();
  const typed = useNavigationType() === NavigationType.Replace;
  const [filledAt, setFilledAt] = useState(key);
  if (!typed && filledAt !== key) setFilledAt(key);

  function choose(range: string): void {
    const midnight = new Date(startOf(period.range ?? '24h')).setHours(0, 0, 0, 0);
    filters.set({ range, since: range === 'custom' ? new Date(midnight).toISOString() : null, until: null });
  }

  const bound = (name: 'since' | 'until', label: string): ReactNode => (
    <MomentField
      key={`${name} ${filledAt}`}
      label={label}
      edge={name === 'since' ? 'start' : 'end'}
      initial={period[name]}
      error={name === 'until' ? endProblem(period) : undefined}
      onChange={(iso) => filters.set({ range: 'custom', [name]: iso }, { replace: true })}
    />
  );

  return (
    <>
      <Select
        label="Time"
        value={custom ? 'custom' : (period.range ?? '')}
        options={PERIOD_OPTIONS}
        onChange={choose}
      />
      {custom && bound('since', 'From')}
      {custom && bound('until', 'To')}
    </>
  );
}

export function RangeFilter({ range }: { range: Range }): ReactNode {
  return <FilterSegments name="range" label="Period" value={range} options={RANGE_OPTIONS} />;
}
