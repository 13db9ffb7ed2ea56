import type { Message } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { MisfitBadge } from '../event-types/misfit.js';
import { paths } from '../navigation/paths.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { describeOutcome, MessageBadge } from './outcome.js';

const ACCOUNT: Column<Message> = {
  header: 'Account',
  width: 160,
  cell: ({ account_id }) => <Clipped text={account_id} code />,
};

const COLUMNS: Column<Message>[] = [
  { header: 'Status', width: 156, narrow: 'aside', cell: (message) => <MessageBadge message={message} /> },
  {
    header: 'Event',
    narrow: 'title',
    cell: (message) => (
      <Link to={paths.message(message.account_id, message.id)} className="subject">
        <span className="clip">{message.event}</span>
        <Clipped text={message.job_id ?? message.batch_id ?? ''} code muted />
      </Link>
    ),
  },
  {
    header: 'Outcome',
    narrow: 'line',
    cell: (message) => (
      <>
        {describeOutcome(message)} <MisfitBadge message={message} />
      </>
    ),
  },
  ACCOUNT,
  {
    header: 'Received',
    width: 190,
    end: true,
    cell: ({ created_at }) => (
      <span className="muted">
        <Time at={created_at} />
      </span>
    ),
  },
];

export function MessageTable({ rows, withAccount }: { rows: Message[]; withAccount?: boolean }): ReactNode {
  const columns = COLUMNS.filter((column) => withAccount || column !== ACCOUNT);
  return <Table label="Messages" columns={columns} rows={rows} rowKey={({ id }) => id} linked />;
}
