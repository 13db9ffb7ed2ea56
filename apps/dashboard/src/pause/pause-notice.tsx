import type { Account, Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useAccount } from '../accounts/use-account.js';
import { useMay } from '../session/session.js';
import { shortUrl } from '../text/format.js';
import { Button } from '../ui/button.js';
import { Countdown, Time } from '../ui/time.js';
import { Notice, type Look } from '../ui/tone.js';
import { ResumeDialog } from './pause-dialogs.js';

export const PAUSED_LOOK: Look = { label: 'Paused', tone: 'warn', icon: 'pause' };

export function PauseEnd({ until }: { until: string | null }): ReactNode {
  if (until === null) return 'It stays paused until someone resumes it.';
  return (
    <>
      It resumes by itself <Countdown to={until} />, on <Time at={until} />.
    </>
  );
}

/** For a dialog that leads to sending: says that a pause of the account or the endpoint will hold it back. */
export function HeldByPause({ account, endpoint }: { account: string; endpoint: Endpoint | undefined }): ReactNode {
  const pauses = { account: useAccount(account).data, endpoint };
  return Object.entries(pauses).map(
    ([name, pause]) =>
      pause?.paused && (
        <Notice key={name} tone="warn" icon="pause" title={`The ${name} is paused, so its webhooks wait`}>
          <p>
            <PauseEnd until={pause.paused_until} />
          </p>
        </Notice>
      ),
  );
}

/** The pause of an endpoint, or without one of the account, and the way to end it. Nothing if there is no pause. */
export function PauseNotice({ account, endpoint }: { account: Account; endpoint?: Endpoint }): ReactNode {
  const resumes = useMay('pause');
  const [resuming, setResuming] = useState(false);
  const { paused, paused_until } = endpoint ?? account;
  return (
    <>
      {paused && (
        <Notice
          tone="warn"
          icon="pause"
          title={endpoint ? `${shortUrl(endpoint.url)} is paused` : 'This account is paused'}
          action={resumes && <Button onClick={() => setResuming(true)}>Resume</Button>}
        >
          <p>
            Its deliveries wait, and none is lost. <PauseEnd until={paused_until} />
          </p>
        </Notice>
      )}
      {resuming && <ResumeDialog account={account.id} endpoint={endpoint} onClose={() => setResuming(false)} />}
    </>
  );
}
