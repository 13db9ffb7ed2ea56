import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useEventTypes } from '../event-types/use-event-types.js';
import { FilterSelect } from '../navigation/filter-controls.js';
import { paths } from '../navigation/paths.js';
import { PeriodFilter } from '../navigation/period-filter.js';
import { useFilters } from '../navigation/use-filters.js';
import { SearchBox } from '../ui/fields.js';
import { ownIdKind } from './search.js';

/** The filters that an account's messages and deliveries have in common. */
export function SearchFilters({ account, children }: { account: string; children?: ReactNode }): ReactNode {
  const filters = useFilters();
  const navigate = useNavigate();
  const types = useEventTypes().data ?? [];
  // The chosen one is shown while the list loads, too.
  const names = new Set([...types.map(({ name }) => name), filters.get('event') ?? []].flat());

  function search(q: string): void {
    const kind = ownIdKind(q);
    if (kind) void navigate(paths[kind](account, q));
    else filters.set({ q });
  }

  return (
    <div className="filters">
      <SearchBox label="Search by job or batch ID" value={filters.get('q') ?? ''} onSearch={search} />
      <FilterSelect
        name="event"
        label="Event type"
        value={filters.get('event')}
        options={[{ value: '', label: 'All event types' }, ...[...names].map((value) => ({ value, label: value }))]}
      />
      {children}
      <PeriodFilter />
    </div>
  );
}
