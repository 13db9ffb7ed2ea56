import type { MessageDetail } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { DeliveryTable } from '../deliveries/delivery-table.js';
import { PayloadCard } from '../deliveries/payload.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { LIVE_MS, useRead, useWrite } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import { Card, Facts, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { adviseOnSkip, MessageBadge, whySkipped } from './outcome.js';

export function MessagePage(): ReactNode {
  const account = usePathId('account');
  const id = usePathId('id');
  const query = useRead(['message', account, id], (client) => client.getMessage(account, id));
  const [resending, setResending] = useState(false);
  const message = query.data;
  const offersResend = useMay('resend') && message?.payload;

  return (
    <Page
      title={message?.event ?? 'Message'}
      back={{ to: paths.messages(account), label: 'Messages' }}
      badges={message && <MessageBadge status={message.status} />}
      actions={
        offersResend && (
          <Button icon="send" onClick={() => setResending(true)}>
            Send to an endpoint
          </Button>
        )
      }
    >
      <Loaded query={query} framed>
        {(message) => (
          <>
            {message.status === 'skipped' && (
              <Notice tone="warn" title="This message was skipped">
                <p>{whySkipped(message)}</p>
                <p>{adviseOnSkip(message)}</p>
              </Notice>
            )}
            {message.delivery_ids.length > 0 && <Deliveries message={message} />}
            <div className="columns even">
              <PayloadCard payload={message.payload} />
              <Details message={message} />
            </div>
            {resending && <ResendDialog message={message} onClose={() => setResending(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Deliveries({ message }: { message: MessageDetail }): ReactNode {
  const { account_id, id } = message;
  const deliveries = useRead(
    ['deliveries-of', account_id, id],
    async (client) => {
      // The API lists by job and type; a correction published under a new id shares both.
      const subject =
        message.job_id === null ? { batch_id: message.batch_id ?? undefined } : { job_id: message.job_id };
      const { data } = await client.listDeliveries(account_id, { ...subject, event: message.event, limit: 200 });
      return data.filter(({ message_id }) => message_id === id);
    },
    { refreshMs: LIVE_MS },
  );
  return (
    <Card title="Deliveries" flush>
      <Loaded query={deliveries}>{(rows) => <DeliveryTable rows={rows} />}</Loaded>
    </Card>
  );
}

function Details({ message }: { message: MessageDetail }): ReactNode {
  const link = (q: string | null): ReactNode =>
    q && (
      <Link to={paths.messages(message.account_id, { q })}>
        <code>{q}</code>
      </Link>
    );
  return (
    <Card title="Details">
      <Facts
        of={{
          Message: <Copyable text={message.id} what="the message ID" />,
          Job: link(message.job_id),
          Batch: link(message.batch_id),
          Happened: <Time at={message.timestamp} />,
          Received: <Time at={message.created_at} />,
        }}
      />
    </Card>
  );
}

function ResendDialog({ message, onClose }: { message: MessageDetail; onClose: () => void }): ReactNode {
  const account = message.account_id;
  const navigate = useNavigate();
  const endpoints = useEndpoints(account);
  const options = (endpoints.data ?? [])
    .filter(({ enabled }) => enabled)
    .map(({ id, url }) => ({ value: id, label: url }));
  const [picked, setPicked] = useState<string>();
  const chosen = picked ?? options[0]?.value;
  const write = useWrite(
    (client, endpoint_id: string) => client.resendMessage(account, message.id, { endpoint_id }),
    ({ delivery_id }) => void navigate(paths.delivery(account, delivery_id)),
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
