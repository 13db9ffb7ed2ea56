import type { Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { MomentField } from '../navigation/moment-field.js';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { plural } from '../text/format.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
import { Time } from '../ui/time.js';
import { useToast } from '../ui/toast.js';

interface RecoverDialogProps {
  account: string;
  endpoint: Endpoint;
  onClose: () => void;
}

export function RecoverDialog({ account, endpoint, onClose }: RecoverDialogProps): ReactNode {
  const toast = useToast();
  // Fixed when the dialog opens, since the endpoint changes under it.
  const [enables] = useState(!endpoint.enabled);
  // Left undefined, the server starts where the outage began, and includes older messages that were waiting then.
  const [since, setSince] = useState<string>();
  const preview = useRead(
    ['recover-count', account, endpoint.id, since],
    (client) => client.recoverEndpoint(account, endpoint.id, { since, dry_run: true }),
    { once: true },
  );
  const write = useWrite(
    async (client) => {
      if (enables) await client.updateEndpoint(account, endpoint.id, { enabled: true });
      return client.recoverEndpoint(account, endpoint.id, { since });
    },
    ({ count }) => {
      toast(count === 0 ? 'Nothing was left to send.' : `Sending ${plural(count, 'missed message')}.`);
      onClose();
    },
  );
  const start = preview.data?.since;
  const [choosing, setChoosing] = useState(false);
  if (start === null && !choosing) setChoosing(true);

  function describe(count: number): string {
    if (count > 0) return `${plural(count, 'missed message')} will be sent`;
    return start ? 'Nothing has been missed since then' : 'We know of no outage. Choose a date to start from.';
  }

  return (
    <BulkDialog
      title="Recover missed webhooks"
      preview={preview}
      describe={describe}
      submit={enables ? 'Enable and recover' : 'Recover'}
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        <strong>{endpoint.url}</strong> gets each message that it has missed, once. Deliveries that someone cancelled by
        hand are left out. Make sure first that the server works.
      </p>
      {start && (
        <p>
          {since === undefined ? 'This starts where its outage began, on ' : 'This starts on '}
          <Time at={start} />.
        </p>
      )}
      <details open={choosing} onToggle={({ currentTarget }) => setChoosing(currentTarget.open)}>
        <summary>Start at another time</summary>
        <MomentField label="From" edge="start" initial={undefined} onChange={setSince} />
      </details>
    </BulkDialog>
  );
}
