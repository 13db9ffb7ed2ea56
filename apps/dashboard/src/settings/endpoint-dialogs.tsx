import type { Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { HeldByPause } from '../pause/pause-notice.js';
import { ActionDialog } from '../session/action-dialog.js';

interface EndpointDialogProps {
  account: string;
  endpoint: Endpoint;
  onClose: () => void;
}

export function SwitchDialog({ account, endpoint, onClose }: EndpointDialogProps): ReactNode {
  // Fixed when the dialog opens, since the endpoint changes under it.
  const [enabled] = useState(!endpoint.enabled);
  const verb = enabled ? 'Enable' : 'Disable';
  return (
    <ActionDialog
      title={`${verb} this endpoint?`}
      submit={`${verb} endpoint`}
      danger={!enabled}
      act={(client) => client.updateEndpoint(account, endpoint.id, { enabled })}
      done={`Endpoint ${verb.toLowerCase()}d.`}
      onClose={onClose}
    >
      <p>
        <strong>{endpoint.url}</strong>{' '}
        {enabled
          ? 'takes new webhooks again. To send it those from while it was disabled, use “Recover”.'
          : 'gets no new webhooks, and retries still due to it are cancelled. You can enable it again and recover what it missed. For maintenance, pause it instead: that cancels nothing.'}
      </p>
      {enabled && <HeldByPause account={account} endpoint={endpoint} />}
    </ActionDialog>
  );
}

export function DeleteDialog({ account, endpoint, onClose }: EndpointDialogProps): ReactNode {
  const [shown] = useState(endpoint);
  return (
    <ActionDialog
      title="Delete this endpoint?"
      submit="Delete endpoint"
      danger
      act={(client) => client.deleteEndpoint(account, shown.id, { ifMatch: shown.etag })}
      done="Endpoint deleted."
      onClose={onClose}
    >
      <p>
        <strong>{shown.url}</strong> gets no more webhooks, and retries still due to it are cancelled. Its past
        deliveries stay on record. This cannot be undone.
      </p>
    </ActionDialog>
  );
}
