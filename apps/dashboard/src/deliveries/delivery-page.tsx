import type { DeliveryDetail } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { AccountNotices } from '../accounts/account-notices.js';
import { useEndpoints } from '../accounts/use-account.js';
import { ArchivedPage, isArchived } from '../archive/archived.js';
import { SendAgainDialog } from '../messages/send-again-dialog.js';
import { standingAt, useDestinations } from '../messages/standing.js';
import { lastList } from '../navigation/last-list.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { useHeldByPause } from '../pause/use-held.js';
import { ReceiptCard } from '../receipts/receipt-card.js';
import { LIVE_MS } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { plural, sentence } from '../text/format.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { Card, Facts, linkedId, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Countdown, Time } from '../ui/time.js';
import { Badge, Notice } from '../ui/tone.js';
import { Attempts } from './attempts.js';
import { CancelDialog } from './cancel-dialog.js';
import { explain } from './causes.js';
import { findObstacle, OBSTACLE_ADVICE, type Obstacle } from './obstacle.js';
import { PayloadCard } from './payload.js';
import { isFinished, STATUS_LOOKS, StatusBadge } from './status.js';
import { useDelivery } from './use-delivery.js';
import { WaitingInLine } from './waiting-in-line.js';

export function DeliveryPage(): ReactNode {
  const account = usePathId('account');
  const id = usePathId('id');
  const query = useDelivery(account, id);
  const endpoints = useEndpoints(account, LIVE_MS).data;
  const delivery = query.data;
  const obstacle = delivery ? findObstacle(delivery, endpoints) : null;
  const back = { to: lastList(paths.deliveries(account)), label: 'Deliveries' };
  const receipt = <ReceiptCard account={account} delivery={id} />;
  if (isArchived(query.error)) {
    return (
      <ArchivedPage what="delivery" id={id} back={back}>
        {receipt}
      </ArchivedPage>
    );
  }

  return (
    <Page
      title={delivery?.event ?? 'Delivery'}
      back={back}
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
            <AccountNotices
              account={account}
              endpoints={endpoints?.filter((endpoint) => endpoint.id === delivery.endpoint_id)}
            />
            <Diagnosis delivery={delivery} obstacle={obstacle} />
            <div className="columns even">
              <Card title="Attempts">
                <Attempts delivery={delivery} />
              </Card>
              <div className="stack">
                <Details delivery={delivery} />
                <PayloadCard payload={delivery.payload} />
                {receipt}
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

interface PartProps {
  delivery: DeliveryDetail;
  obstacle: Obstacle | null;
}

function Actions({ delivery, obstacle }: PartProps): ReactNode {
  const [dialog, setDialog] = useState<'retry' | 'cancel' | 'resend' | null>(null);
  const resends = useMay('resend');
  const investigates = useMay('investigate');
  const close = (): void => setDialog(null);
  return (
    <>
      {investigates && (
        <ButtonLink icon="history" to={paths.history(delivery.id)}>
          History
        </ButtonLink>
      )}
      {resends && (!isFinished(delivery.status) || delivery.retry_requested_at) && (
        <Button icon="ban" onClick={() => setDialog('cancel')}>
          Cancel
        </Button>
      )}
      {resends && obstacle === 'deleted' && (
        <Button look="primary" icon="send" onClick={() => setDialog('resend')}>
          Send to another endpoint
        </Button>
      )}
      {resends && obstacle === null && (
        <Button
          look={delivery.status === 'succeeded' ? undefined : 'primary'}
          icon="retry"
          onClick={() => setDialog('retry')}
        >
          Send again
        </Button>
      )}
      {(dialog === 'retry' || dialog === 'resend') && (
        <SendAgainDialog
          account={delivery.account_id}
          messageId={delivery.message_id}
          delivery={dialog === 'retry' ? delivery : undefined}
          onClose={close}
        />
      )}
      {dialog === 'cancel' && <CancelDialog delivery={delivery} onClose={close} />}
    </>
  );
}

/** What is wrong, what to do about it, and what happens next. */
function Diagnosis({ delivery, obstacle }: PartProps): ReactNode {
  const { account_id, status, attempts, next_attempt_at, waiting_reason, waiting_for } = delivery;
  const held = useHeldByPause(delivery);
  const advice = obstacle && OBSTACLE_ADVICE[obstacle];
  const arrivedAt = standingAt(useDestinations(account_id, delivery.message_id).data, delivery.endpoint_id)?.arrived_at;
  const message = <ButtonLink to={paths.message(account_id, delivery.message_id)}>Open the message</ButtonLink>;
  const settings = <ButtonLink to={paths.settings(account_id)}>Endpoint settings</ButtonLink>;
  if (arrivedAt && (status === 'failed' || status === 'cancelled')) {
    return (
      <Notice tone="good" title="Its message has arrived by another delivery" action={message}>
        <p>
          That was on <Time at={arrivedAt} />.
        </p>
      </Notice>
    );
  }
  if (waiting_for && !held) return <WaitingInLine account={account_id} front={waiting_for} />;
  if (waiting_reason && !held)
    return (
      <Notice tone="info" title="This delivery is waiting">
        {sentence(waiting_reason)}
      </Notice>
    );
  if (status === 'cancelled') {
    return (
      <Notice tone="plain" title="This delivery was cancelled" action={obstacle === 'disabled' && settings}>
        {advice ?? 'No more attempts are made, unless you send it again.'}
      </Notice>
    );
  }
  const last = attempts.at(-1);
  const cause = last && status !== 'succeeded' ? explain(last) : null;
  if (!cause) return advice && <Notice tone="plain">{advice}</Notice>;

  const cure = delivery.endpoint_id === null ? message : obstacle !== 'deleted' && settings;
  return (
    <Notice tone={STATUS_LOOKS[status].tone} title={cause.title} action={cure}>
      <p>{cause.advice}</p>
      <p>
        {held ? (
          'We try again once the pause has ended.'
        ) : delivery.retry_requested_at ? (
          'A manual retry is under way.'
        ) : next_attempt_at ? (
          <>
            We try again <Countdown to={next_attempt_at} />.
          </>
        ) : (
          `We stopped after ${plural(attempts.length, 'attempt')}. ${advice ?? 'Send it again once the cause is fixed.'}`
        )}
      </p>
    </Notice>
  );
}

function Details({ delivery }: { delivery: DeliveryDetail }): ReactNode {
  const { account_id: account, endpoint_id } = delivery;

  return (
    <Card title="Details">
      <Facts
        of={{
          Delivery: <Copyable text={delivery.id} what="the delivery ID" />,
          Message: linkedId(delivery.message_id, paths.message(account, delivery.message_id)),
          Job: linkedId(delivery.job_id, paths.deliveries(account, { q: delivery.job_id })),
          Batch: linkedId(delivery.batch_id, paths.deliveries(account, { q: delivery.batch_id })),
          Endpoint:
            linkedId(endpoint_id, paths.deliveries(account, { endpoint: endpoint_id })) ??
            'None: the job came with its own URL',
          Created: <Time at={delivery.created_at} />,
          Trace: delivery.trace_id && <Copyable text={delivery.trace_id} what="the trace ID" />,
        }}
      />
    </Card>
  );
}
