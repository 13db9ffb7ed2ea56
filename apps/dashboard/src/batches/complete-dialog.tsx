import type { Batch, Outcome } from '#client/rest';
import type { ReactNode } from 'react';
import { useWrite } from '../session/use-write.js';
import { formatCount } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { Facts } from '../ui/page.js';
import { useToast } from '../ui/toast.js';

const RESULTS: Record<Outcome['status'], string> = {
  accepted: 'Batch completed. Its webhook is on its way.',
  skipped: 'Batch completed, but its webhook had nowhere to go.',
  duplicate: 'The batch was completed already. Nothing more was sent.',
};

export function CompleteDialog({ batch, onClose }: { batch: Batch; onClose: () => void }): ReactNode {
  const toast = useToast();
  const write = useWrite(
    (client) => client.completeBatch(batch.account_id, batch.batch_id),
    ({ status }) => {
      toast(RESULTS[status]);
      onClose();
    },
  );
  return (
    <FormDialog
      title="Complete this batch?"
      submit="Complete batch"
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>
        The customer gets <strong>batch.completed</strong> now, with the counts so far. A batch gets only one, so none
        follows if the missing items arrive after all.
      </p>
      <Facts
        of={{
          Batch: <code>{batch.batch_id}</code>,
          Account: <code>{batch.account_id}</code>,
          Completed: formatCount(batch.completed_items),
          Failed: formatCount(batch.failed_items),
          Missing:
            batch.batch_size === null
              ? 'Not known: no item gave a batch_size'
              : formatCount(batch.batch_size - batch.total_items),
        }}
      />
    </FormDialog>
  );
}
