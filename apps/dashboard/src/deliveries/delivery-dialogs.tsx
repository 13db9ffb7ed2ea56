import type { Delivery } from '#client/rest';
import type { ReactNode } from 'react';
import { useEndpoints } from '../accounts/use-account.js';
import { usePaused } from '../pause/use-held.js';
import { useWrite } from '../session/use-write.js';
import { FormDialog } from '../ui/dialog.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { isFinished } from './status.js';

interface DeliveryDialogProps {
  delivery: Delivery;
  onClose: () => void;
}

export function RetryDialog({ delivery, onClose }: DeliveryDialogProps): ReactNode {
  const toast = useToast();
  const paused = usePaused(delivery);
  const ordered = useEndpoints(delivery.account_id).data?.find(({ id }) => id === delivery.endpoint_id)?.ordered;
  const waitsItsTurn = !delivery.test && (isFinished(delivery.status) ? ordered : delivery.waiting_for !== null);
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
      {paused && <Notice tone="warn">A pause is in force, so the retry waits until it ends.</Notice>}
      {waitsItsTurn && (
        <Notice tone="info">Its endpoint takes deliveries in order, so the retry waits for those ahead of it.</Notice>
      )}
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
