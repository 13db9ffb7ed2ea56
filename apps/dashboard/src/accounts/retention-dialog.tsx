import { describeFieldErrors, type Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../session/use-write.js';
import { sentence } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';

export function RetentionDialog({ account, onClose }: { account: Account; onClose: () => void }): ReactNode {
  const toast = useToast();
  const showOutcome = useShowOutcome();
  const [retention, setRetention] = useState(account.payload_retention ?? '');
  const [opened] = useState(account.payload_retention);
  const write = useWrite(
    (client) => client.putAccount(account.id, { payload_retention: retention.trim() || null }),
    ({ warnings = [] }) => {
      onClose();
      if (warnings.length === 0) return toast('Retention saved.');
      showOutcome({
        title: 'Retention saved, with a warning',
        body: <Notice tone="warn">{sentence(describeFieldErrors(warnings))}</Notice>,
      });
    },
    { stillHolds: async (client) => (await client.getAccount(account.id)).payload_retention === opened },
  );
  return (
    <FormDialog title="Change payload retention" submit="Save" write={write} onSubmit={write.mutate} onClose={onClose}>
      <TextField
        label="Keep payloads for"
        placeholder="The server’s setting"
        autoCapitalize="off"
        hint="A duration such as 30d or 12h, or the word keep. Leave it empty to follow the server’s PAYLOAD_RETENTION."
        field="payload_retention"
        value={retention}
        onChange={setRetention}
      />
      <Notice tone="warn">
        Older payloads and responses are erased soon after you save, unless a delivery is still due. They cannot be
        shown or sent again.
      </Notice>
    </FormDialog>
  );
}
