import type { Client, Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { MomentField } from '../navigation/moment-field.js';
import type { Run } from '../session/bulk-dialog.js';
import { SendAllDialog, type Sent } from './send-all-dialog.js';

/** With neither, the whole account is meant. */
export interface RecoverScope {
  endpoint?: Endpoint;
  /** Of URLs that came with a job. */
  origin?: string;
}

interface RecoverDialogProps extends RecoverScope {
  account: string;
  onClose: () => void;
}

export function RecoverDialog({ account, endpoint, origin, onClose }: RecoverDialogProps): ReactNode {
  // Fixed when the dialog opens, since the endpoint changes under it.
  const [enables] = useState(endpoint?.enabled === false);
  const [since, setSince] = useState<string>();

  async function send(client: Client, run: Run): Promise<Sent> {
    if (endpoint && enables && !run.dry_run) await client.updateEndpoint(account, endpoint.id, { enabled: true });
    if (endpoint && since) return client.recoverEndpoint(account, endpoint.id, { since, ...run });
    return client.recover(account, { endpoint_id: endpoint?.id, origin, since, ...run });
  }

  return (
    <SendAllDialog
      title="Recover undelivered webhooks"
      submit={enables ? 'Enable and recover' : 'Recover'}
      request={[account, endpoint?.id, origin, since]}
      call={send}
      onClose={onClose}
    >
      <p>
        <strong>{endpoint?.url ?? origin ?? 'Each destination'}</strong> gets all that has failed, was missed or waits
        for a retry, once each. Make sure first that the server works.
      </p>
      <p className="muted small">Left out: what has arrived, is on its way, or was cancelled or dismissed by hand.</p>
      <details>
        <summary>Start at another time</summary>
        <div className="stack tight">
          <MomentField label="From" edge="start" initial={undefined} onChange={setSince} />
          <p className="muted small">
            Older messages are left out.
            {endpoint && ' A time before the endpoint was added brings it those messages too.'}
          </p>
        </div>
      </details>
    </SendAllDialog>
  );
}
