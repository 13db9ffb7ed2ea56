import type { DeliveryDetail, Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { useMay } from '../session/session.js';
import { plural, sentence } from '../text/format.js';
import { Button } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { Icon } from '../ui/icon.js';
import { Card, Facts, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Countdown, Time } from '../ui/time.js';
import { Badge, Notice } from '../ui/tone.js';
import { Attempts } from './attempts.js';
import { explain } from './causes.js';
import { CancelDialog, RetryDialog } from './delivery-dialogs.js';
import { PayloadCard } from './payload.js';
import { isFinished, STATUS_LOOKS, StatusBadge } from './status.js';
import { useDelivery } from './use-delivery.js';

export function DeliveryPage(): ReactNode {
  const account = usePathId('account');
  const query = useDelivery(account, usePathId('id'));
  const endpoints = useEndpoints(account).data;
  const listFilters: unknown = useLocation().state;
  const delivery = query.data;
  const obstacle = delivery ? findObstacle(delivery, endpoints) : null;

  return (
    <Page
      title={delivery?.event ?? 'Delivery'}
      back={{
        to: paths.deliveries(account) + (typeof listFilters === 'string' ? listFilters : ''),
        label: 'Deliveries',
      }}
      badges={
        delivery && (
          <>
            <span role="status" className="row">
              <StatusBadge status={delivery.status} />
            </span>
            {delivery.test && <Badge label="Test" />}
          </>
        )
      }
      description={delivery && `To ${delivery.url}`}
      actions={delivery && <Actions delivery={delivery} obstacle={obstacle} />}
    >
      <Loaded query={query} framed>
        {(delivery) => (
          <>
            <Diagnosis delivery={delivery} obstacle={obstacle} />
            <div className="columns even">
              <Card title="Attempts">
                <Attempts delivery={delivery} />
              </Card>
              <div className="stack">
                <Details delivery={delivery} />
                <PayloadCard payload={delivery.payload} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** Why the server would refuse a retry, if it would. */
function findObstacle(delivery: DeliveryDetail, endpoints: Endpoint[] | undefined): string | null {
  if (delivery.payload === null) return 'It cannot be retried, because its payload has been erased.';
  if (delivery.endpoint_id === null || endpoints === undefined) return null;
  const endpoint = endpoints.find(({ id }) => id === delivery.endpoint_id);
  if (!endpoint) return 'Its endpoint has been deleted. Open the message to send it to another.';
  return endpoint.enabled ? null : 'Its endpoint is disabled. Enable it in Settings before you retry.';
}

interface PartProps {
  delivery: DeliveryDetail;
  obstacle: string | null;
}

function Actions({ delivery, obstacle }: PartProps): ReactNode {
  const [dialog, setDialog] = useState<'retry' | 'cancel' | null>(null);
  const resends = useMay('resend');
  const investigates = useMay('investigate');
  const close = (): void => setDialog(null);
  return (
    <>
      {investigates && (
        <Link className="button" to={paths.history(delivery.id)}>
          <Icon name="history" />
          History
        </Link>
      )}
      {resends && !isFinished(delivery.status) && (
        <Button icon="ban" onClick={() => setDialog('cancel')}>
          Cancel
        </Button>
      )}
      {resends && (
        <Button
          look={delivery.status === 'succeeded' ? undefined : 'primary'}
          icon="retry"
          disabled={obstacle !== null}
          title={obstacle ?? undefined}
          onClick={() => setDialog('retry')}
        >
          Retry
        </Button>
      )}
      {dialog === 'retry' && <RetryDialog delivery={delivery} onClose={close} />}
      {dialog === 'cancel' && <CancelDialog delivery={delivery} onClose={close} />}
    </>
  );
}

/** What is wrong, what to do about it, and what happens next. */
function Diagnosis({ delivery, obstacle }: PartProps): ReactNode {
  const { account_id, status, attempts, next_attempt_at, waiting_reason } = delivery;
  if (waiting_reason)
    return (
      <Notice tone="info" title="This delivery is waiting">
        {sentence(waiting_reason)}
      </Notice>
    );
  if (status === 'cancelled') {
    return (
      <Notice tone="plain" title="This delivery was cancelled">
        {obstacle ?? 'No more attempts are made, unless you retry it.'}
      </Notice>
    );
  }
  const last = attempts.at(-1);
  const cause = last && status !== 'succeeded' ? explain(last) : null;
  if (!cause) return null;

  const cure =
    delivery.endpoint_id === null ? (
      <Link className="button" to={paths.message(account_id, delivery.message_id)}>
        Open the message
      </Link>
    ) : (
      <Link className="button" to={paths.settings(account_id)}>
        Endpoint settings
      </Link>
    );
  return (
    <Notice tone={STATUS_LOOKS[status].tone} title={cause.title} action={cure}>
      <p>{cause.advice}</p>
      <p>
        {delivery.retry_requested_at ? (
          'A manual retry is under way.'
        ) : next_attempt_at ? (
          <>
            We try again <Countdown to={next_attempt_at} />.
          </>
        ) : (
          `We stopped after ${plural(attempts.length, 'attempt')}. ${obstacle ?? 'Retry it once the cause is fixed.'}`
        )}
      </p>
    </Notice>
  );
}

function Details({ delivery }: { delivery: DeliveryDetail }): ReactNode {
  const { account_id: account, endpoint_id } = delivery;
  const link = (id: string | null, to: string): ReactNode =>
    id && (
      <Link to={to}>
        <code>{id}</code>
      </Link>
    );
  return (
    <Card title="Details">
      <Facts
        of={{
          Delivery: <Copyable text={delivery.id} what="the delivery ID" />,
          Message: link(delivery.message_id, paths.message(account, delivery.message_id)),
          Job: link(delivery.job_id, paths.deliveries(account, { q: delivery.job_id })),
          Batch: link(delivery.batch_id, paths.deliveries(account, { q: delivery.batch_id })),
          Endpoint:
            link(endpoint_id, paths.deliveries(account, { endpoint: endpoint_id })) ??
            'None: the job gave its own webhook_url',
          Created: <Time at={delivery.created_at} />,
        }}
      />
    </Card>
  );
}
