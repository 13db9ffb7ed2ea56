import type { ReactNode } from 'react';
import { useCounted } from '../session/use-counted.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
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
  const { preview, write } = useCounted({
    key: ['dismiss', account, scope],
    call: (client, run) => client.dismissUndelivered(account, { ...scope, ...run }),
    onDone: ({ count }) => {
      toast(`Dismissed ${webhooks(count)}.`);
      onClose();
    },
  });
  return (
    <BulkDialog
      title="Dismiss what has failed?"
      preview={preview}
      describe={(count) => (count === 0 ? 'There is nothing to dismiss' : `${webhooks(count)} will be dismissed`)}
      submit="Dismiss"
      danger
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        <strong>{url}</strong> does not get them: they leave this page, and “Recover” passes over them. Each stays on
        record, and can be sent again by itself. Those that wait for a retry go on waiting.
      </p>
    </BulkDialog>
  );
}
