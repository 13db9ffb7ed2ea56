import type { Batch, Outcome } from '#client/rest';
import type { ReactNode } from 'react';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { formatCount } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { Facts } from '../ui/page.js';
import { Refusal } from '../ui/states.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';

const RESULTS: Record<Outcome['status'], string> = {
  accepted: 'Batch completed. Its webhook is on its way.',
  skipped: 'Batch completed, but its webhook had nowhere to go.',
  duplicate: 'The batch was completed already. Nothing more was sent.',
};

const REFRESH_MS = 1000;

export function CompleteDialog({ batch: listed, onClose }: { batch: Batch; onClose: () => void }): ReactNode {
  const toast = useToast();
  const { account_id, batch_id } = listed;
  const current = useRead(['batch', account_id, batch_id], (client) => client.getBatch(account_id, batch_id), {
    refreshMs: REFRESH_MS,
  });
  const batch = current.data ?? listed;
  const write = useWrite(
    (client) => client.completeBatch(account_id, batch_id),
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
        The customer gets <strong>batch.completed</strong> now, with the counts so far
        {batch.missing_items ? ' and the status “incomplete”' : ''}. A batch gets only one, so none follows if the
        missing items arrive after all.
      </p>
      <Facts
        of={{
          Batch: <code>{batch.batch_id}</code>,
          Account: <code>{batch.account_id}</code>,
          Completed: formatCount(batch.completed_items),
          Failed: formatCount(batch.failed_items),
          Missing:
            batch.missing_items === null ? 'Not known: no item gave a batch_size' : formatCount(batch.missing_items),
        }}
      />
      {batch.status !== 'open' && !write.isPending && <Notice tone="info">It has been completed meanwhile.</Notice>}
      <Refusal error={current.error} />
    </FormDialog>
  );
}
