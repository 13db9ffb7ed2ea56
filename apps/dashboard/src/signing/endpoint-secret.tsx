import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { RotateDialog } from './rotate-dialog.js';
import { SecretPanel } from './secret-panel.js';
import type { SecretOwner } from './use-secret.js';

export function EndpointSecret(owner: Required<SecretOwner>): ReactNode {
  const [giving, setGiving] = useState(false);
  return (
    <div className="inset stack" role="group" aria-label="This endpoint’s secret">
      {owner.endpoint.has_secret ? (
        <>
          <p className="muted">Its webhooks are signed with this secret, in place of the account’s.</p>
          <SecretPanel {...owner} />
        </>
      ) : (
        <div className="row spread">
          <p className="muted">Its webhooks are signed with the account’s secret.</p>
          <Button onClick={() => setGiving(true)}>Give it its own secret</Button>
        </div>
      )}
      {giving && (
        <RotateDialog
          owner={owner}
          duringOverlap={owner.account.previous_secret_expires_at !== null}
          onClose={() => setGiving(false)}
        />
      )}
    </div>
  );
}
