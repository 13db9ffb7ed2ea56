import type { Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useAccount } from '../accounts/use-account.js';
import { Certificates, ExpiryWarning } from '../credentials/certificates.js';
import { paths } from '../navigation/paths.js';
import { PauseDialog, ResumeDialog } from '../pause/pause-dialogs.js';
import { PAUSED_LOOK, PauseEnd } from '../pause/pause-notice.js';
import { useMay } from '../session/session.js';
import { KINDS } from '../shaping/kinds.js';
import { EndpointSecret } from '../signing/endpoint-secret.js';
import { formatCount, sentence } from '../text/format.js';
import { Button, ButtonLink, IconButton } from '../ui/button.js';
import { Badge, Notice } from '../ui/tone.js';
import { RecoverDialog } from '../undelivered/recover-dialog.js';
import { DeleteDialog, SwitchDialog } from './endpoint-dialogs.js';
import { EndpointForm } from './endpoint-form.js';
import { EndpointTest } from './endpoint-test.js';
import { STANDARD_EVENTS } from './event-choices.js';

const DIALOGS = {
  edit: EndpointForm,
  switch: SwitchDialog,
  recover: RecoverDialog,
  delete: DeleteDialog,
  pause: PauseDialog,
  resume: ResumeDialog,
};

export function EndpointItem({ account, endpoint }: { account: string; endpoint: Endpoint }): ReactNode {
  const configures = useMay('configure');
  const resends = useMay('resend') && endpoint.enabled;
  const pauses = useMay('pause') && (endpoint.enabled || endpoint.paused);
  const { paused } = endpoint;
  const owner = useAccount(account).data;
  const [showsSecret, setShowsSecret] = useState(false);
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  const OpenDialog = dialog && DIALOGS[dialog];

  return (
    <li className="endpoint">
      <div className="endpoint-summary">
        <div className="stack">
          <div className="row">
            <h3>{endpoint.url}</h3>
            {!endpoint.enabled ? (
              <Badge label="Disabled" />
            ) : paused || owner?.paused ? (
              <Badge {...PAUSED_LOOK} />
            ) : (
              <Badge tone="good" label="Enabled" />
            )}
          </div>
          {endpoint.description && <p className="muted">{endpoint.description}</p>}
          <div className="row chips">
            {(endpoint.event_types ?? STANDARD_EVENTS).map((type) => (
              <code key={type} className="chip">
                {type}
              </code>
            ))}
            {endpoint.type !== 'webhook' && <Badge label={KINDS[endpoint.type].label} />}
            {endpoint.template !== null && <Badge label="Template" />}
            {endpoint.ordered && <Badge label="In order" />}
            {endpoint.auth && <Badge label="OAuth 2" />}
            {endpoint.has_secret && <Badge label="Own secret" />}
            {endpoint.rate_limit !== null && (
              <span className="muted small">At most {formatCount(endpoint.rate_limit)} a second</span>
            )}
          </div>
          {endpoint.filter && (
            <p className="muted small">
              Filter: <code>{JSON.stringify(endpoint.filter)}</code>
            </p>
          )}
          {endpoint.tls && <Certificates tls={endpoint.tls} />}
        </div>
        <div className="row">
          {pauses && (
            <Button compact icon={paused ? 'play' : 'pause'} onClick={() => setDialog(paused ? 'resume' : 'pause')}>
              {paused ? 'Resume' : 'Pause'}
            </Button>
          )}
          {configures && (
            <>
              <Button compact icon="edit" onClick={() => setDialog('edit')}>
                Edit
              </Button>
              <Button compact onClick={() => setDialog('switch')}>
                {endpoint.enabled ? 'Disable' : 'Enable'}
              </Button>
              <IconButton icon="trash" label="Delete" onClick={() => setDialog('delete')} />
            </>
          )}
        </div>
      </div>
      {paused && (
        <Notice tone="warn" icon="pause">
          <p>
            This endpoint is paused, and its deliveries wait. <PauseEnd until={endpoint.paused_until} />
          </p>
        </Notice>
      )}
      {!endpoint.enabled && endpoint.disabled_reason && (
        <Notice tone="warn" title="We disabled this endpoint">
          {sentence(endpoint.disabled_reason)} Fix it, then use “Recover” to enable it and send what it missed.
        </Notice>
      )}
      <ExpiryWarning endpoint={endpoint} />
      <EndpointTest account={account} endpoint={endpoint} offered={resends}>
        {(resends || configures) && (
          <Button compact look="quiet" icon="history" onClick={() => setDialog('recover')}>
            Recover
          </Button>
        )}
        <ButtonLink look="quiet" compact icon="list" to={paths.deliveries(account, { endpoint: endpoint.id })}>
          View deliveries
        </ButtonLink>
        {configures && (
          <Button
            compact
            look="quiet"
            icon="key"
            aria-expanded={showsSecret}
            onClick={() => setShowsSecret(!showsSecret)}
          >
            Secret
          </Button>
        )}
      </EndpointTest>
      {showsSecret && owner && <EndpointSecret account={owner} endpoint={endpoint} />}
      {OpenDialog && <OpenDialog account={account} endpoint={endpoint} onClose={() => setDialog(null)} />}
    </li>
  );
}
