import type { ReactNode } from 'react';
import { useArchivedBefore } from '../archive/archive-note.js';
import { paths } from '../navigation/paths.js';
import { useRead } from '../session/requests.js';
import { ButtonLink } from '../ui/button.js';
import { Notice } from '../ui/tone.js';

/** For an account with no endpoint. One whose jobs bring their own URLs is set up already, however quiet it is now. */
export function FirstSteps({ account }: { account: string }): ReactNode {
  const latest = useRead(['any-delivery', account], (client) => client.listDeliveries(account, { limit: 1 }));
  const mayHaveOlder = useArchivedBefore() !== null;
  if (latest.data?.data.length !== 0) return null;
  return (
    <Notice
      tone="info"
      title={mayHaveOlder ? 'This account has no endpoint' : 'Set up your first webhook'}
      action={
        <ButtonLink look="primary" to={paths.settings(account, { add: 'endpoint' })}>
          Add an endpoint
        </ButtonLink>
      }
    >
      Tell us where to send, and your server hears the moment a conversion finishes.
    </Notice>
  );
}
