import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';
import { useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { CopyButton } from '../ui/copy.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';

export function PublicKeyCard({ account }: { account: Account }): ReactNode {
  const configures = useMay('configure');
  const [switching, setSwitching] = useState(false);
  const on = account.public_key_signatures;
  if (!on && !configures) return null;
  return (
    <Card
      title="Public-key signatures"
      description="With a public key, your server can check webhooks while holding nothing that could forge one."
      actions={configures && <Button onClick={() => setSwitching(true)}>{on ? 'Turn off' : 'Turn on'}</Button>}
      flush={!on}
    >
      {on && <PublicKeys account={account} />}
      {switching && <SwitchDialog account={account} onClose={() => setSwitching(false)} />}
    </Card>
  );
}

function PublicKeys({ account }: { account: Account }): ReactNode {
  const query = useRead(
    ['public-key', account.id, account.updated_at, account.previous_secret_expires_at],
    (client) => client.getPublicKey(account.id),
    { once: true },
  );
  return (
    <Loaded query={query}>
      {({ public_key, previous_public_key, previous_expires_at }) => (
        <>
          <PublicKey label={previous_public_key ? 'New public key' : 'Public key'} text={public_key} />
          {previous_public_key && <PublicKey label="Old public key" text={previous_public_key} />}
          <p className="muted small">
            {previous_expires_at ? (
              <>
                Both verify until <Time at={previous_expires_at} />, and then only the new one.
              </>
            ) : (
              <>
                It verifies the <code>v1a</code> (Ed25519) entry of <code>webhook-signature</code>, for all endpoints.
                Rotating the account’s secret replaces it too.
              </>
            )}
          </p>
        </>
      )}
    </Loaded>
  );
}

function PublicKey({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="field">
      <h3>{label}</h3>
      <div className="secret">
        <code>{text}</code>
        <CopyButton text={text} what={`the ${label.toLowerCase()}`} />
      </div>
    </div>
  );
}

function SwitchDialog({ account, onClose }: { account: Account; onClose: () => void }): ReactNode {
  // Fixed when the dialog opens, since the account changes under it.
  const [on] = useState(!account.public_key_signatures);
  const word = on ? 'on' : 'off';
  return (
    <ActionDialog
      title={`Turn ${word} public-key signatures?`}
      submit={`Turn ${word}`}
      danger={!on}
      act={(client) => client.putAccount(account.id, { public_key_signatures: on })}
      done={`Public-key signatures are ${word}.`}
      onClose={onClose}
    >
      <p>
        {on
          ? 'Every webhook gets one more signature in its webhook-signature header. Those made with the secret stay, so a server that checks them goes on working.'
          : 'A server that checks with the public key will reject webhooks. If you turn them on again the key is the same, unless the secret was rotated in between.'}
      </p>
    </ActionDialog>
  );
}
