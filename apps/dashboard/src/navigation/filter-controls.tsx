import type { ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { SearchBox, Segments, Select, type Option } from '../ui/fields.js';
import { Empty } from '../ui/states.js';
import { useFilters } from './use-filters.js';

interface FilterProps {
  /** The filter's name in the address. */
  name: string;
  label: string;
}

export function FilterSearch({ name, ...box }: FilterProps & { error?: string }): ReactNode {
  const filters = useFilters();
  return <SearchBox {...box} value={filters.get(name) ?? ''} onSearch={(text) => filters.set({ [name]: text })} />;
}

interface FilterPickerProps extends FilterProps {
  /** What the page has made of the address. */
  value: string | undefined;
  options: readonly Option<string>[];
}

export function FilterSelect({ name, value = '', ...select }: FilterPickerProps): ReactNode {
  const filters = useFilters();
  return <Select {...select} value={value} onChange={(chosen) => filters.set({ [name]: chosen })} />;
}

export function FilterSegments({ name, value = '', ...segments }: FilterPickerProps): ReactNode {
  const filters = useFilters();
  return <Segments {...segments} value={value} onChange={(chosen) => filters.set({ [name]: chosen })} />;
}

/** Shows a filter that has no field of its own, and removes it on a click. */
export function FilterChip({ name, label }: FilterProps): ReactNode {
  const filters = useFilters();
  return (
    <Button icon="cross" wrap aria-label={`Remove the filter ${label}`} onClick={() => filters.set({ [name]: null })}>
      {label}
    </Button>
  );
}

export function NoMatch({ what, children }: { what: string; children: ReactNode }): ReactNode {
  return (
    <Empty icon="search" title={`No ${what} matches`} action={<ClearFilters />}>
      {children}
    </Empty>
  );
}

export function ClearFilters(): ReactNode {
  return <Button onClick={useFilters().clear}>Clear filters</Button>;
}
