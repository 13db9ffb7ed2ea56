import type { Delivery } from '#client/rest';
import type { ReactNode } from 'react';
import { useWrite } from '../session/use-write.js';
import { FormDialog } from '../ui/dialog.js';
import { useToast } from '../ui/toast.js';

export function CancelDialog({ delivery, onClose }: { delivery: Delivery; onClose: () => void }): ReactNode {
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
        No more automatic attempts are made, though one that is under way may still arrive. “Recover” leaves it out, but
        you can send it again by itself.
      </p>
    </FormDialog>
  );
}
