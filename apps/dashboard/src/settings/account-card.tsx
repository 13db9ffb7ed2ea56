import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { CloseAccountDialog } from '../accounts/close-dialog.js';
import { RetentionDialog } from '../accounts/retention-dialog.js';
import { PauseDialog, ResumeDialog } from '../pause/pause-dialogs.js';
import { PauseEnd } from '../pause/pause-notice.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Card } from '../ui/page.js';

function describeRetention(retention: string | null): string {
  if (retention === null) return 'Payloads and responses are kept for pdfRelay’s standard time.';
  if (retention === 'keep') return 'Payloads and responses are kept.';
  return `Payloads and responses are erased after ${retention}.`;
}

export function AccountCard({ account }: { account: Account }): ReactNode {
  const pauses = useMay('pause');
  const administers = useMay('administer');
  const [dialog, setDialog] = useState<'pause' | 'resume' | 'retention' | 'close' | null>(null);
  const close = (): void => setDialog(null);

  const pauseButton = account.paused ? (
    <Button icon="play" onClick={() => setDialog('resume')}>
      Resume all
    </Button>
  ) : (
    <Button icon="pause" onClick={() => setDialog('pause')}>
      Pause all
    </Button>
  );

  return (
    <Card title="Account" flush>
      <div className="divided">
        <Setting name="Pause" action={pauses && pauseButton}>
          {account.paused ? (
            <>
              This account is paused. <PauseEnd until={account.paused_until} />
            </>
          ) : (
            'This account is not paused. A pause holds every webhook during maintenance, and sends them afterwards.'
          )}
        </Setting>
        <Setting
          name="Payload retention"
          action={administers && <Button onClick={() => setDialog('retention')}>Change retention</Button>}
        >
          {describeRetention(account.payload_retention)}
        </Setting>
        {administers && (
          <Setting
            name="Close this account"
            action={
              <Button icon="trash" onClick={() => setDialog('close')}>
                Close account
              </Button>
            }
          >
            For a customer who leaves. It stops their webhooks for good and erases their data.
          </Setting>
        )}
      </div>
      {dialog === 'pause' && <PauseDialog account={account.id} onClose={close} />}
      {dialog === 'resume' && <ResumeDialog account={account.id} onClose={close} />}
      {dialog === 'retention' && <RetentionDialog account={account} onClose={close} />}
      {dialog === 'close' && <CloseAccountDialog account={account} onClose={close} />}
    </Card>
  );
}

function Setting({ name, action, children }: { name: string; action: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="setting">
      <div>
        <h3>{name}</h3>
        <p className="muted">{children}</p>
      </div>
      {action}
    </div>
  );
}
