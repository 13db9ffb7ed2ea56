import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Countdown, Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { EndOverlapDialog } from './end-overlap-dialog.js';
import { RotateDialog } from './rotate-dialog.js';
import { SecretField } from './secret-field.js';
import { useSecret } from './use-secret.js';

export function SecretCard({ account }: { account: string }): ReactNode {
  const [dialog, setDialog] = useState<'rotate' | 'end' | null>(null);
  const close = (): void => setDialog(null);
  const query = useSecret(account);

  return (
    <Card
      title="Signing secret"
      description="Every webhook is signed with it. Keep it on your server, in PDFRELAY_WEBHOOK_SECRET."
      actions={
        query.data && (
          <Button icon="retry" onClick={() => setDialog('rotate')}>
            Rotate secret
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {({ secret, previous_secret, previous_expires_at }) =>
          previous_secret !== null && previous_expires_at !== null ? (
            <>
              <RotationSteps endsAt={previous_expires_at} />
              <SecretField key={secret} secret={secret} what="the new secret" label="New secret" />
              <SecretField key={previous_secret} secret={previous_secret} what="the old secret" label="Old secret" />
              <div className="row">
                <Button onClick={() => setDialog('end')}>End the overlap now</Button>
                <span className="muted small">Once all your servers have the new secret.</span>
              </div>
            </>
          ) : (
            <SecretField key={secret} secret={secret} what="the secret" />
          )
        }
      </Loaded>
      {dialog === 'end' && <EndOverlapDialog account={account} etag={query.data?.etag} onClose={close} />}
      {dialog === 'rotate' && (
        <RotateDialog
          account={account}
          duringOverlap={Boolean(query.data?.previous_secret)}
          etag={query.data?.etag}
          onClose={close}
        />
      )}
    </Card>
  );
}

function RotationSteps({ endsAt }: { endsAt: string }): ReactNode {
  return (
    <Notice
      tone="info"
      title={
        <>
          Rotation under way: the old secret ends <Countdown to={endsAt} />
        </>
      }
    >
      <ol className="numbered">
        <li>
          Now: have your server accept either secret. With the code below, put the new one in{' '}
          <code>PDFRELAY_WEBHOOK_SECRET</code> and the old one in <code>PDFRELAY_WEBHOOK_PREVIOUS_SECRET</code>.
        </li>
        <li>
          Until <Time at={endsAt} />, <code>X-PdfRelay-Signature</code> is still made with the old secret, so keep that
          one. <code>webhook-signature</code> carries both.
        </li>
        <li>After that only the new secret signs. Remove the old one from your server.</li>
      </ol>
    </Notice>
  );
}
