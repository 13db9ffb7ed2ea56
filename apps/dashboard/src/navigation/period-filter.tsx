import type { ReactNode } from 'react';
import { Select } from '../ui/fields.js';
import { RANGE_NAMES, RANGES, readPeriod, startOf, toIso, toLocalInput } from './period.js';
import { useFilters } from './use-filters.js';

const OPTIONS = [
  { value: '', label: 'Any time' },
  ...RANGE_NAMES.map((value) => ({ value, label: RANGES[value].words.replace('last', 'Last') })),
  { value: 'custom', label: 'Between two times' },
];

export function PeriodFilter(): ReactNode {
  const filters = useFilters();
  const period = readPeriod(filters);
  const custom = filters.get('range') === 'custom' || Boolean(period.since ?? period.until);

  function choose(range: string): void {
    const since = range === 'custom' ? toIso(toLocalInput(startOf(period.range ?? '24h'))) : null;
    filters.set({ range, since, until: null });
  }

  const bound = (name: 'since' | 'until', label: string): ReactNode => (
    <label>
      {label}
      <input
        type="datetime-local"
        defaultValue={toLocalInput(period[name])}
        onChange={({ target }) => filters.set({ range: 'custom', [name]: toIso(target.value) }, { replace: true })}
      />
    </label>
  );

  return (
    <>
      <Select label="Time" value={custom ? 'custom' : (period.range ?? '')} options={OPTIONS} onChange={choose} />
      {custom && bound('since', 'From')}
      {custom && bound('until', 'To')}
    </>
  );
}
