import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { paths } from '../navigation/paths.js';
import { useWrite } from '../session/use-write.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import { Loaded } from '../ui/states.js';

interface ResendDialogProps {
  account: string;
  messageId: string;
  onClose: () => void;
}

export function ResendDialog({ account, messageId, onClose }: ResendDialogProps): ReactNode {
  const navigate = useNavigate();
  const endpoints = useEndpoints(account);
  const options = (endpoints.data ?? [])
    .filter(({ enabled }) => enabled)
    .map(({ id, url }) => ({ value: id, label: url }));
  const [picked, setPicked] = useState<string>();
  const chosen = picked ?? options[0]?.value;
  const write = useWrite(
    (client, endpoint_id: string) => client.resendMessage(account, messageId, { endpoint_id }),
    ({ delivery_id }) => {
      onClose();
      void navigate(paths.delivery(account, delivery_id));
    },
  );

  if (chosen === undefined) {
    return (
      <Dialog title="Send to an endpoint" onClose={onClose}>
        <Loaded query={endpoints}>
          {() => (
            <p>
              No endpoint is enabled. Add or enable one in <Link to={paths.settings(account)}>Settings</Link>, then come
              back here.
            </p>
          )}
        </Loaded>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Send to an endpoint"
      submit="Send"
      write={write}
      onSubmit={() => write.mutate(chosen)}
      onClose={onClose}
    >
      <SelectField
        label="Endpoint"
        hint="It gets this message as a new delivery, with the usual retries."
        options={options}
        value={chosen}
        onChange={setPicked}
      />
    </FormDialog>
  );
}
