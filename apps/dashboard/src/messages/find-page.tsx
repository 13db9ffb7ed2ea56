import type { FoundMessages } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { AccountTable } from '../accounts/account-table.js';
import { useArchivedBefore } from '../archive/archive-note.js';
import { ArchivedMessages, archiveHasSay, NoRecentMatch } from '../archive/archived-messages.js';
import { StatusBadge } from '../deliveries/status.js';
import { FilterSearch } from '../navigation/filter-controls.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { useFilters } from '../navigation/use-filters.js';
import { RejectedTable } from '../rejected/rejected-table.js';
import { useLive, useRead } from '../session/requests.js';
import { ButtonLink } from '../ui/button.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded, Refusal } from '../ui/states.js';
import { MessageTable } from './message-table.js';

const OTHERS_SHOWN = 5;

export function FindPage(): ReactNode {
  const filters = useFilters();
  const q = filters.get('q');
  return (
    <Page title="Find a job" description="What became of a job, batch, message or delivery, in any account.">
      <div className="filters">
        <FilterSearch name="q" label="Any ID, or an account’s name" />
      </div>
      {q === undefined ? (
        <Empty framed icon="search" title="Paste an ID and press Enter">
          A job, batch, message or delivery ID shows whether it arrived, and why not. Part of an account’s ID or name
          finds the account.
        </Empty>
      ) : (
        <Findings q={q} cursor={filters.get('cursor')} />
      )}
    </Page>
  );
}

function Findings({ q, cursor }: { q: string; cursor: string | undefined }): ReactNode {
  const messages = useLive(['found', q, cursor], (client) => client.findMessages({ q, cursor, limit: PAGE_SIZE }));
  const accounts = useRead(['found-accounts', q], (client) => client.listAccounts({ q, limit: OTHERS_SHOWN }));
  const rejected = messages.data?.rejected ?? [];
  const foundOthers =
    Boolean(messages.data?.archived?.length) || rejected.length > 0 || accounts.data?.data.length !== 0;

  const hasArchive = useArchivedBefore() !== null;
  const hasPages = cursor !== undefined || Boolean(messages.data?.next_cursor);
  const empty = archiveHasSay(messages.data) ? (
    <NoRecentMatch />
  ) : (
    <Empty icon="search" title="Nothing has this ID or name">
      Check that it is the whole ID. If it is, the conversion service has not published it, or published something so
      broken that its job could not be read. Look among the <Link to={paths.rejected()}>rejected messages</Link>.
      {hasArchive && ' A rejected record that was closed and archived is only in the Event log, as MessageRejected.'}
    </Empty>
  );

  return (
    <>
      <Refusal error={accounts.error} />
      {accounts.data && accounts.data.data.length > 0 && (
        <Card
          title="Accounts"
          actions={accounts.data.next_cursor && <Link to={paths.accountSearch(q)}>See all</Link>}
          flush
        >
          <AccountTable rows={accounts.data.data} />
        </Card>
      )}
      {messages.data && <FoundDelivery id={q} messages={messages.data} />}
      {rejected.length > 0 && (
        <FoundRejected id={q} by={rejected.some(({ job_id }) => job_id === q) ? 'job' : 'batch'} />
      )}
      {(!foundOthers || hasPages || messages.data?.data.length !== 0) && (
        <Paged query={messages} empty={empty}>
          {(rows) => <MessageTable rows={rows} withAccount />}
        </Paged>
      )}
      <ArchivedMessages page={messages.data} withAccount />
    </>
  );
}

/** A delivery's ID finds its message, whose other deliveries may have gone differently. */
function FoundDelivery({ id, messages }: { id: string; messages: FoundMessages }): ReactNode {
  const message = messages.data.find(({ delivery_ids }) => delivery_ids.includes(id));
  const delivery = message?.deliveries.find((one) => one.id === id);
  if (!message || !delivery) return null;
  return (
    <Card
      title="Delivery"
      description="It carries the message below."
      actions={<StatusBadge status={delivery.status} />}
    >
      <div className="row">
        <ButtonLink to={paths.delivery(message.account_id, id)}>Open the delivery</ButtonLink>
        <ButtonLink to={paths.history(id)}>History</ButtonLink>
      </div>
    </Card>
  );
}

/** Read from their own list, which says whether there are more. */
function FoundRejected({ id, by }: { id: string; by: 'job' | 'batch' }): ReactNode {
  const query = { ...(by === 'job' ? { job_id: id } : { batch_id: id }), limit: OTHERS_SHOWN, raw: false };
  const rejected = useLive(['rejected', query], (client) => client.listRejectedMessages(query));
  return (
    <Card
      title="Rejected messages"
      description="These records were invalid. Nothing is sent for one unless it is redriven or published again."
      actions={rejected.data?.next_cursor && <Link to={paths.rejected({ [by]: id, status: 'all' })}>See all</Link>}
      flush
    >
      <Loaded query={rejected}>{({ data }) => <RejectedTable rows={data} />}</Loaded>
    </Card>
  );
}
