import type { ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';
import { endOverlap, type SecretOwner } from './use-secret.js';

interface EndOverlapDialogProps {
  owner: SecretOwner;
  etag: string | undefined;
  onClose: () => void;
}

export function EndOverlapDialog({ owner, etag, onClose }: EndOverlapDialogProps): ReactNode {
  return (
    <ActionDialog
      title="End the overlap now?"
      submit="End the overlap"
      danger
      act={(client) => endOverlap(client, owner, etag)}
      done="The old secret has ended."
      onClose={onClose}
    >
      <p>
        The old secret stops signing, and the new one stays. Do this once every one of your servers has the new secret:
        one that has only the old secret will reject webhooks.
      </p>
      {!owner.endpoint && owner.account.public_key_signatures && (
        <p>The old public key ends with it, so a server that checks with the public key needs the new one.</p>
      )}
    </ActionDialog>
  );
}
