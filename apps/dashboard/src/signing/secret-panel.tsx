import type { Secret, WithEtag } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Refusal } from '../ui/states.js';
import { Countdown, Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { EndOverlapDialog } from './end-overlap-dialog.js';
import { RotateDialog } from './rotate-dialog.js';
import { SecretField } from './secret-field.js';
import { useSecret, type SecretOwner } from './use-secret.js';

type Change = 'rotate' | 'end';

/** Reveals, copies and rotates a secret. */
export function SecretPanel(owner: SecretOwner): ReactNode {
  const { read, error, isPending } = useSecret(owner);
  const [dialog, setDialog] = useState<{ change: Change; from: WithEtag<Secret> } | null>(null);
  const close = (): void => setDialog(null);
  const { updated_at, previous_secret_expires_at: overlapEnd } = owner.endpoint ?? owner.account;
  const current = async (): Promise<string | undefined> => (await read())?.secret;
  const previous = async (): Promise<string | undefined> => (await read())?.previous_secret ?? undefined;

  // The secret is read first for its ETag, so that the change is refused if someone else makes one meanwhile.
  async function ask(change: Change): Promise<void> {
    const from = await read();
    if (from) setDialog({ change, from });
  }

  return (
    <>
      {/* The key hides a revealed secret once its owner has changed, since it may no longer be the one in force. */}
      <div className="stack" key={`${updated_at} ${overlapEnd}`}>
        {overlapEnd === null ? (
          <SecretField read={current} what="the secret" />
        ) : (
          <>
            <RotationSteps endsAt={overlapEnd} />
            <SecretField read={current} what="the new secret" label="New secret" />
            <SecretField read={previous} what="the old secret" label="Old secret" />
            <div className="row">
              <Button busy={isPending} onClick={() => void ask('end')}>
                End the overlap now
              </Button>
              <span className="muted small">Once all your servers have the new secret.</span>
            </div>
          </>
        )}
      </div>
      <Refusal error={error} />
      <div className="row">
        <Button icon="retry" busy={isPending} onClick={() => void ask('rotate')}>
          Rotate secret
        </Button>
        <span className="muted small">We keep a record of who reveals or copies it.</span>
      </div>
      {dialog?.change === 'end' && <EndOverlapDialog owner={owner} etag={dialog.from.etag} onClose={close} />}
      {dialog?.change === 'rotate' && (
        <RotateDialog
          owner={owner}
          duringOverlap={dialog.from.previous_secret !== null}
          etag={dialog.from.etag}
          onClose={close}
        />
      )}
    </>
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
