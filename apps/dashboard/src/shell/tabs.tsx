import type { ReactNode } from 'react';
import { useSession } from '../session/session.js';
import { Badge } from '../ui/tone.js';
import { AccountPages } from './nav-items.js';

/** All the navigation that an embedded dashboard has. */
export function Tabs({ account }: { account: string }): ReactNode {
  return (
    <header className="tabs">
      <nav aria-label="Main">
        <AccountPages account={account} />
      </nav>
      {useSession().me.access === 'read' && <Badge label="Read-only" />}
    </header>
  );
}
