import type { Page } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { plural } from '../text/format.js';
import { Button } from '../ui/button.js';
import { refusedFields } from '../ui/field-errors.js';
import { describeError, Empty, Loaded } from '../ui/states.js';
import { ClearFilters } from './filter-controls.js';

export const PAGE_SIZE = 25;

const BY_TIME = { first: 'Newest', back: 'Newer', on: 'Older' };
const BY_RANK = { first: 'First', back: 'Previous', on: 'Next' };

interface PagedProps<Row> {
  query: UseQueryResult<Page<Row>>;
  empty: ReactNode;
  /** For a list that is not newest first. */
  ranked?: boolean;
  children: (rows: Row[]) => ReactNode;
}

/** A card with one page of rows. The read behind it passes on the address's `cursor`. */
export function Paged<Row>({ query, empty, ranked, children }: PagedProps<Row>): ReactNode {
  if (query.error && refusedFields(query.error).length > 0) {
    return (
      <Empty framed icon="search" title="Check the filters" action={<ClearFilters />}>
        {describeError(query.error)}
      </Empty>
    );
  }
  return (
    <div className="card">
      <Loaded query={query}>
        {(page) => (
          <>
            {page.data.length === 0 ? empty : children(page.data)}
            <Pager page={page} words={ranked ? BY_RANK : BY_TIME} />
          </>
        )}
      </Loaded>
    </div>
  );
}

/** Cursors only lead forward, so the way back is kept in the history entry. */
function Pager({ page, words }: { page: Page<unknown>; words: typeof BY_TIME }): ReactNode {
  const [params, setParams] = useSearchParams();
  const state: unknown = useLocation().state;
  const trail = Array.isArray(state) ? state.map(String) : [];
  const cursor = params.get('cursor');
  if (cursor === null && page.next_cursor === null) return null;

  function go(to: string | null | undefined, nextTrail: string[]): void {
    const next = new URLSearchParams(params);
    if (to) next.set('cursor', to);
    else next.delete('cursor');
    setParams(next, { state: nextTrail });
    scrollTo(0, 0);
  }

  return (
    <nav className="pager" aria-label="Pages">
      <span className="muted small">{plural(page.data.length, 'row')} on this page</span>
      <div className="row">
        <Button compact disabled={cursor === null} onClick={() => go(trail.at(-1), trail.slice(0, -1))}>
          {cursor !== null && trail.length === 0 ? words.first : words.back}
        </Button>
        <Button
          compact
          disabled={page.next_cursor === null}
          onClick={() => go(page.next_cursor, [...trail, cursor ?? ''])}
        >
          {words.on}
        </Button>
      </div>
    </nav>
  );
}
