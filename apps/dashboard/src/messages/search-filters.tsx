import { EVENT_TYPES } from '#client/rest';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../navigation/paths.js';
import { PeriodFilter } from '../navigation/period-filter.js';
import { useFilters } from '../navigation/use-filters.js';
import { SearchBox, Select } from '../ui/fields.js';
import { ownIdKind } from './search.js';

const EVENT_OPTIONS = [
  { value: '', label: 'All event types' },
  ...EVENT_TYPES.map((value) => ({ value, label: value })),
];

/** The filters that an account's messages and deliveries have in common. */
export function SearchFilters({ account, children }: { account: string; children?: ReactNode }): ReactNode {
  const filters = useFilters();
  const navigate = useNavigate();

  function search(q: string): void {
    const kind = ownIdKind(q);
    if (kind) void navigate(paths[kind](account, q));
    else filters.set({ q });
  }

  return (
    <div className="filters">
      <SearchBox label="Search by job or batch ID" value={filters.get('q') ?? ''} onSearch={search} />
      <Select
        label="Event type"
        value={filters.oneOf('event', EVENT_TYPES) ?? ''}
        options={EVENT_OPTIONS}
        onChange={(event) => filters.set({ event })}
      />
      {children}
      <PeriodFilter />
    </div>
  );
}
