import type { ReactNode } from 'react';
import { useRead } from '../session/requests.js';
import { Time } from '../ui/time.js';

/** Says how far back a list goes. Nothing on an installation that has archived nothing. */
export function ArchiveNote({ what }: { what: string }): ReactNode {
  const { data } = useRead(['archive'], (client) => client.getArchive());
  if (!data?.archived_before) return null;
  return (
    <p className="muted small">
      This list goes back to <Time at={data.archived_before} />. Older {what} are archived, and may be missing here.
    </p>
  );
}
