import type { ReactNode } from 'react';
import { ClearFilters } from '../navigation/filter-controls.js';
import { useRead } from '../session/requests.js';
import { Empty } from '../ui/states.js';
import { Time } from '../ui/time.js';

/** The time before which lists may lack rows. Null while nothing is archived, or that is not known yet. */
export function useArchivedBefore(): string | null {
  return useRead(['archive'], (client) => client.getArchive()).data?.archived_before ?? null;
}

/** Says how far back a list goes. Nothing on an installation that has archived nothing. */
export function ArchiveNote({ what }: { what: string }): ReactNode {
  const before = useArchivedBefore();
  if (before === null) return null;
  return (
    <p className="muted small">
      This list goes back to <Time at={before} toMinute />. Older {what} are archived, and may be missing here.
    </p>
  );
}

/** For a filter that matches no listed delivery. Counts include those that are archived, and lists do not. */
export function MayBeArchived({ before, searching }: { before: string; searching: boolean }): ReactNode {
  return (
    <Empty icon="archive" title="No recent delivery matches" action={<ClearFilters />}>
      Deliveries from before <Time at={before} toMinute /> are archived.{' '}
      {searching
        ? 'Any with this whole job or batch ID are shown below.'
        : 'They still count on the Overview. Search for a job or batch ID to see one.'}
    </Empty>
  );
}
