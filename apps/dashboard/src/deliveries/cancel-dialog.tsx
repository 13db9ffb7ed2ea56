import type { Delivery } from '#client/rest';
import type { ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';

export function CancelDialog({ delivery, onClose }: { delivery: Delivery; onClose: () => void }): ReactNode {
  return (
    <ActionDialog
      title="Cancel this delivery?"
      submit="Cancel delivery"
      dismiss="Keep trying"
      danger
      act={(client) => client.cancelDelivery(delivery.account_id, delivery.id)}
      done="Delivery cancelled."
      onClose={onClose}
    >
      <p>
        No more automatic attempts are made, though one that is under way may still arrive. “Recover” leaves it out, but
        you can send it again by itself.
      </p>
    </ActionDialog>
  );
}
