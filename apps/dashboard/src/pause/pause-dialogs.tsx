import type { Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useAccount } from '../accounts/use-account.js';
import { EndField } from '../navigation/end-field.js';
import { ActionDialog } from '../session/action-dialog.js';
import { DAY, HOUR } from '../text/format.js';
import { Notice } from '../ui/tone.js';

const SPANS = [
  { label: 'In 1 hour', ms: HOUR },
  { label: 'In 4 hours', ms: 4 * HOUR },
  { label: 'In 24 hours', ms: DAY },
];

/** Pausing again would replace the end of a pause that someone has begun since the dialog opened. */
const IF_NONE = { ifNoneMatch: '*' } as const;

interface PauseDialogProps {
  account: string;
  /** Without one, the whole account is meant. */
  endpoint?: Endpoint;
  onClose: () => void;
}

export function PauseDialog({ account, endpoint, onClose }: PauseDialogProps): ReactNode {
  const [until, setUntil] = useState<string>();
  return (
    <ActionDialog
      title={endpoint ? 'Pause this endpoint?' : 'Pause all webhooks?'}
      submit="Pause"
      act={(client) =>
        endpoint
          ? client.pauseEndpoint(account, endpoint.id, { until }, IF_NONE)
          : client.pauseAccount(account, { until }, IF_NONE)
      }
      done={endpoint ? 'Endpoint paused.' : 'Webhooks paused.'}
      onClose={onClose}
    >
      <p>
        Nothing is sent to {endpoint ? <strong>{endpoint.url}</strong> : 'any endpoint, or to a job’s own URL,'} until
        the pause ends. Deliveries wait and use up no retry, so none is lost. A test is still sent.
      </p>
      <EndField label="Resume" never="Only when someone resumes it" spans={SPANS} field="until" onChange={setUntil} />
    </ActionDialog>
  );
}

export function ResumeDialog({ account, endpoint, onClose }: PauseDialogProps): ReactNode {
  const accountPaused = useAccount(account).data?.paused;
  return (
    <ActionDialog
      title={endpoint ? 'Resume this endpoint?' : 'Resume webhooks?'}
      submit="Resume"
      act={(client) => (endpoint ? client.resumeEndpoint(account, endpoint.id) : client.resumeAccount(account))}
      done={endpoint ? 'Endpoint resumed.' : 'Webhooks resumed.'}
      onClose={onClose}
    >
      {endpoint ? (
        <p>
          <strong>{endpoint.url}</strong> gets the deliveries that have waited, within its rate limit if it has one.
        </p>
      ) : (
        <p>
          The deliveries that have waited are sent, within each endpoint’s rate limit. An endpoint with a pause of its
          own stays paused.
        </p>
      )}
      {endpoint && accountPaused && (
        <Notice tone="warn">The whole account is paused too, so nothing is sent until that is resumed.</Notice>
      )}
    </ActionDialog>
  );
}
