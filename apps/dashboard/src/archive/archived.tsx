import { ApiError } from '#client/rest';
import type { ReactNode } from 'react';
import { Page } from '../ui/page.js';
import { Notice } from '../ui/tone.js';
import { usePathId } from '../navigation/use-filters.js';
import { ArchivedMatches } from './archived-messages.js';

export function isArchived(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 410;
}

interface ArchivedPageProps {
  what: 'message' | 'delivery';
  id: string;
  back: { to: string; label: string };
  children?: ReactNode;
}

export function ArchivedPage({ what, id, back, children }: ArchivedPageProps): ReactNode {
  return (
    <Page title={`Archived ${what}`} description={<code>{id}</code>} back={back}>
      <Notice tone="info" icon="archive" title={`This ${what} has been archived`}>
        Below is what became of {what === 'message' ? 'it' : 'its message'}, with every delivery.
      </Notice>
      <ArchivedMatches account={usePathId('account')} q={id} />
      {children}
    </Page>
  );
}
