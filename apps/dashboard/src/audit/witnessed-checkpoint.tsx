import { ApiError } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useLive } from '../session/requests.js';
import { plural } from '../text/format.js';
import { Code } from '../ui/code.js';
import { Facts } from '../ui/page.js';
import { Loaded } from '../ui/states.js';

/** It is read only once it is opened, since most installations have no witness and would answer 404. */
export function WitnessedCheckpoint(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Witnessed checkpoint</summary>
      {open && <Latest />}
    </details>
  );
}

/** A note's signature lines are `— name signature`, and the first is the service's own. */
function cosigners(note: string): string[] {
  return Array.from(note.matchAll(/^— (\S+) /gm), ([, name = '']) => name).slice(1);
}

function Latest(): ReactNode {
  const query = useLive(['checkpoint', 'witnessed'], (client) => client.getCheckpoint({ witnessed: true }));
  if (query.error instanceof ApiError && query.error.status === 404) {
    return <p className="muted">{query.error.message}</p>;
  }
  return (
    <Loaded query={query}>
      {(checkpoint) => (
        <div className="stack">
          <Facts
            of={{ Covers: plural(checkpoint.size, 'event'), 'Cosigned by': cosigners(checkpoint.note).join(', ') }}
          />
          <Code text={JSON.stringify(checkpoint)} what="the witnessed checkpoint" />
        </div>
      )}
    </Loaded>
  );
}
