import type { ReactNode } from 'react';
import { BulkDialog } from '../session/bulk-dialog.js';
import { useToast } from '../ui/toast.js';
import { scopeOf, webhooks, type Destination } from './use-undelivered.js';

interface DismissDialogProps {
  account: string;
  destination: Destination;
  url: string;
  onClose: () => void;
}

export function DismissDialog({ account, destination, url, onClose }: DismissDialogProps): ReactNode {
  const toast = useToast();
  const scope = scopeOf(destination);
  return (
    <BulkDialog
      title="Dismiss what has failed?"
      request={[account, scope]}
      call={(client, run) => client.dismissUndelivered(account, { ...scope, ...run })}
      describe={({ count }) => (count === 0 ? 'There is nothing to dismiss' : `${webhooks(count)} will be dismissed`)}
      submit="Dismiss"
      danger
      onDone={({ count }) => toast(`Dismissed ${webhooks(count)}.`)}
      onClose={onClose}
    >
      <p>
        <strong>{url}</strong> does not get them: they leave this page, and “Recover” passes over them. Each stays on
        record, and can be sent again by itself. Those that wait for a retry go on waiting.
      </p>
    </BulkDialog>
  );
}
