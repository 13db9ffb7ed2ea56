import type { Message } from '#client/rest';
import type { ReactNode } from 'react';
import { MisfitBadge } from '../event-types/misfit.js';
import { paths } from '../navigation/paths.js';
import { Clipped, Subject, Table, timeColumn, type Column } from '../ui/table.js';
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
      <Subject to={paths.message(message.account_id, message.id)} ids={message.job_id ?? message.batch_id}>
        {message.event}
      </Subject>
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
  timeColumn('Received', ({ created_at }) => created_at),
];

export function MessageTable({ rows, withAccount }: { rows: Message[]; withAccount?: boolean }): ReactNode {
  const columns = COLUMNS.filter((column) => withAccount || column !== ACCOUNT);
  return <Table label="Messages" columns={columns} rows={rows} rowKey={({ id }) => id} linked />;
}
