import type { Delivery, EventType } from '#client/rest';
import type { ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { useWrite } from '../session/use-write.js';
import { plural } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { Facts } from '../ui/page.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';

interface DeliveryDialogProps {
  delivery: Delivery;
  onClose: () => void;
}

export function RetryDialog({ delivery, onClose }: DeliveryDialogProps): ReactNode {
  const toast = useToast();
  const write = useWrite(
    (client) => client.retryDelivery(delivery.account_id, delivery.id),
    () => {
      toast('Retry requested.');
      onClose();
    },
  );
  return (
    <FormDialog title="Retry this delivery?" submit="Retry now" write={write} onSubmit={write.mutate} onClose={onClose}>
      <p>
        The same <strong>{delivery.event}</strong> payload for <code>{delivery.job_id ?? delivery.batch_id}</code> is
        sent once more, to{' '}
        {delivery.endpoint_id === null ? 'the URL that came with the job' : 'the endpoint’s current URL'}.
        {delivery.status === 'retrying' && ' Its automatic retries keep their schedule.'}
      </p>
      {delivery.status === 'succeeded' && (
        <Notice tone="warn">This delivery has arrived already, so the server will get it twice.</Notice>
      )}
    </FormDialog>
  );
}

export function CancelDialog({ delivery, onClose }: DeliveryDialogProps): ReactNode {
  const toast = useToast();
  const write = useWrite(
    (client) => client.cancelDelivery(delivery.account_id, delivery.id),
    () => {
      toast('Delivery cancelled.');
      onClose();
    },
  );
  return (
    <FormDialog
      title="Cancel this delivery?"
      submit="Cancel delivery"
      dismiss="Keep trying"
      danger
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        No more automatic attempts are made, though one that is under way may still arrive. You can retry it by hand
        later.
      </p>
    </FormDialog>
  );
}

interface RetryFailedProps {
  account: string;
  event?: EventType;
  endpoint?: { id: string; label: string };
  period: ChosenPeriod;
  onClose: () => void;
}

export function RetryFailedDialog({ account, event, endpoint, period, onClose }: RetryFailedProps): ReactNode {
  const toast = useToast();
  const write = useWrite(
    (client) =>
      client.retryDeliveries(account, { status: 'failed', event, endpoint_id: endpoint?.id, ...resolvePeriod(period) }),
    ({ count }) => {
      toast(
        count === 0 ? 'No failed delivery could be retried.' : `Retrying ${plural(count, 'delivery', 'deliveries')}.`,
      );
      onClose();
    },
  );
  return (
    <FormDialog
      title="Retry all failed deliveries?"
      submit="Retry all"
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        Every failed delivery that matches, on any page, gets one more attempt now. Fix the cause first, or they will
        fail again.
      </p>
      <Facts
        of={{ Created: describePeriod(period), 'Event type': event ?? 'Any', Endpoint: endpoint?.label ?? 'Any' }}
      />
      <p className="muted small">
        Deliveries whose endpoint is disabled or deleted, or whose payload was erased, are left out.
      </p>
    </FormDialog>
  );
}
