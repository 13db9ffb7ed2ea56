import type { MessageDetail } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { AccountNotices } from '../accounts/account-notices.js';
import { ArchivedPage, isArchived } from '../archive/archived.js';
import { DeliveryTable } from '../deliveries/delivery-table.js';
import { PayloadCard } from '../deliveries/payload.js';
import { MisfitNotice } from '../event-types/misfit.js';
import { lastList } from '../navigation/last-list.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Copyable } from '../ui/copy.js';
import { Card, Facts, linkedId, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { adviseOnSkip, describeOutcome, MessageBadge, whySkipped } from './outcome.js';
import { SendAgainDialog } from './send-again-dialog.js';
import { useDestinations } from './standing.js';

export function MessagePage(): ReactNode {
  const account = usePathId('account');
  const id = usePathId('id');
  const query = useLive(['message', account, id], (client) => client.getMessage(account, id));
  const [resending, setResending] = useState(false);
  const message = query.data;
  const destinations = useDestinations(account, id).data;
  const offersResend = useMay('resend') && message?.payload;
  const back = { to: lastList(paths.messages(account)), label: 'Messages' };
  if (isArchived(query.error)) return <ArchivedPage what="message" id={id} back={back} />;

  return (
    <Page
      title={message?.event ?? 'Message'}
      back={back}
      badges={message && <MessageBadge message={message} destinations={destinations} />}
      actions={
        offersResend && (
          <Button icon="send" onClick={() => setResending(true)}>
            {message.deliveries.length === 0 ? 'Send to an endpoint' : 'Send again'}
          </Button>
        )
      }
    >
      <AccountNotices account={account} />
      <Loaded query={query} framed>
        {(message) => (
          <>
            {message.status === 'skipped' && message.deliveries.length > 0 && (
              <Notice tone="plain" title={describeOutcome(message)}>
                When it came in: {whySkipped(message)}
              </Notice>
            )}
            {message.deliveries.length === 0 && (
              <Notice tone="warn" title="This message was skipped">
                <p>{whySkipped(message)}</p>
                <p>{adviseOnSkip(message)}</p>
              </Notice>
            )}
            <MisfitNotice message={message} />
            {message.delivery_ids.length > 0 && <Deliveries message={message} />}
            <div className="columns even">
              <PayloadCard payload={message.payload} />
              <Details message={message} />
            </div>
            {resending && <SendAgainDialog account={account} messageId={id} onClose={() => setResending(false)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Deliveries({ message }: { message: MessageDetail }): ReactNode {
  const { account_id, id } = message;
  const deliveries = useLive(
    ['deliveries-of', account_id, id],
    async (client) => (await client.listDeliveries(account_id, { message_id: id, limit: 200 })).data,
  );
  return (
    <Card title="Deliveries" flush>
      <Loaded query={deliveries}>{(rows) => <DeliveryTable rows={rows} />}</Loaded>
    </Card>
  );
}

function Details({ message }: { message: MessageDetail }): ReactNode {
  const { source } = message;
  const link = (q: string | null): ReactNode => linkedId(q, paths.messages(message.account_id, { q }));
  return (
    <Card title="Details">
      <Facts
        of={{
          Message: <Copyable text={message.id} what="the message ID" />,
          Job: link(message.job_id),
          Batch: link(message.batch_id),
          Happened: <Time at={message.timestamp} />,
          Received: <Time at={message.created_at} />,
          'Kafka record': source && (
            <>
              Topic {source.topic}, partition {source.partition}, offset {source.offset}
            </>
          ),
        }}
      />
    </Card>
  );
}
