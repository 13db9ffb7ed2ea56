import type { ReactNode } from 'react';
import { useRead } from '../session/requests.js';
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
