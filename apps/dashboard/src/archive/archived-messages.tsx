import type { ArchivedMessage, DeliveryStatus, MessagePage } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { StatusBadge } from '../deliveries/status.js';
import { PAGE_SIZE } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Card } from '../ui/page.js';
import { Empty, Refusal } from '../ui/states.js';
import { Clipped, Subject, Table, timeColumn, type Column } from '../ui/table.js';
import { Badge, Notice } from '../ui/tone.js';

interface Row {
  message: ArchivedMessage;
  /** None for a message that was skipped. */
  delivery?: ArchivedMessage['deliveries'][number];
  /** The page is about this delivery. */
  current?: boolean;
}

/** An id begins with the time at which it was made. */
function timeOf(id: string): string {
  return new Date(parseInt(id.slice(4, 16), 16)).toISOString();
}

const COLUMNS: Column<Row>[] = [
  {
    header: 'Status',
    width: 140,
    narrow: 'aside',
    cell: ({ delivery }) =>
      delivery ? <StatusBadge status={delivery.status} /> : <Badge tone="warn" icon="ban" label="Skipped" />,
  },
  {
    header: 'Event',
    narrow: 'title',
    cell: ({ message: { id, account_id, event, job_id, batch_id }, delivery }) => (
      <Subject
        to={delivery ? paths.delivery(account_id, delivery.id) : paths.message(account_id, id)}
        ids={job_id ?? batch_id}
      >
        {event}
      </Subject>
    ),
  },
  {
    header: 'Delivery',
    narrow: 'line',
    cell: ({ delivery, current }) => {
      if (!delivery) return 'It had nowhere to go';
      return current ? <strong>This delivery</strong> : <Clipped text={delivery.id} code />;
    },
  },
  timeColumn('Created', ({ message, delivery }) => timeOf((delivery ?? message).id)),
];

const ACCOUNT: Column<Row> = {
  header: 'Account',
  width: 150,
  cell: ({ message }) => <Clipped text={message.account_id} code />,
};

const HISTORY: Column<Row> = {
  header: 'History',
  unseenHeader: true,
  width: 130,
  cell: ({ message, delivery }) => (
    <Link to={delivery ? paths.history(delivery.id) : paths.events({ stream: message.id })}>See its history</Link>
  ),
};

/** Whether a search found something in the archive, or could not tell. A page must then not say that nothing matches. */
export function archiveHasSay(page: MessagePage | undefined): boolean {
  return Boolean(page?.archived?.length || page?.archive_gap);
}

export function NoRecentMatch(): ReactNode {
  return (
    <Empty icon="archive" title="No recent message matches">
      What the archive holds is below.
    </Empty>
  );
}

interface ArchivedMessagesProps {
  page: MessagePage | undefined;
  withAccount?: boolean;
  /** Only deliveries that ended so. */
  status?: DeliveryStatus;
  actions?: ReactNode;
  /** The id that was searched for. */
  q?: string;
}

/** What a search found in the archive, a row for each delivery, and what it could not look into. */
export function ArchivedMessages({ page, withAccount, status, actions, q }: ArchivedMessagesProps): ReactNode {
  const investigates = useMay('investigate');
  const rows = (page?.archived ?? [])
    .flatMap((message): Row[] =>
      message.deliveries.length === 0
        ? [{ message }]
        : message.deliveries.toReversed().map((delivery) => ({ message, delivery, current: delivery.id === q })),
    )
    .filter(({ delivery }) => status === undefined || delivery?.status === status);
  const columns = [...COLUMNS, ...(withAccount ? [ACCOUNT] : []), ...(investigates ? [HISTORY] : [])];
  return (
    <>
      {page?.archive_gap && (
        <Notice tone="warn" role="status" title="Older matches may be missing">
          {page.archive_gap}
        </Notice>
      )}
      {rows.length > 0 && (
        <Card
          title="Archived"
          description="These ended long ago, and cannot be sent again. Open one for its receipt."
          actions={actions}
          flush
        >
          <Table
            label="Archived"
            columns={columns}
            rows={rows}
            rowKey={({ message, delivery }) => (delivery ?? message).id}
            linked
          />
        </Card>
      )}
    </>
  );
}

function useArchiveSearch(account: string, q: string): UseQueryResult<MessagePage> {
  return useRead(['archive-search', account, q], (client) => client.listMessages(account, { q, limit: PAGE_SIZE }), {
    once: true,
  });
}

/** The archived messages of an account with this job, batch, message or delivery id. */
export function ArchivedMatches({
  account,
  q,
  status,
}: {
  account: string;
  q: string;
  status?: DeliveryStatus;
}): ReactNode {
  const { data, error } = useArchiveSearch(account, q);
  const more = data?.next_cursor && <Link to={paths.messages(account, { q })}>See all</Link>;
  return (
    <>
      <Refusal error={error} />
      <ArchivedMessages page={data} status={status} actions={more} q={q} />
    </>
  );
}
