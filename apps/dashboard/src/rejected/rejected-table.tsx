import type { RejectedMessage } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Clipped, Table, timeColumn, type Column } from '../ui/table.js';
import { Badge, type Look } from '../ui/tone.js';

export const RECORD_LOOKS: Record<RejectedMessage['status'], Look> = {
  open: { label: 'Open', tone: 'warn', icon: 'alert' },
  redriven: { label: 'Redriven', tone: 'good', icon: 'check' },
  dismissed: { label: 'Dismissed', tone: 'plain', icon: 'ban' },
};

const COLUMNS: Column<RejectedMessage>[] = [
  { header: 'Status', width: 132, narrow: 'aside', cell: ({ status }) => <Badge {...RECORD_LOOKS[status]} /> },
  {
    header: 'Cause',
    narrow: 'title',
    cell: (record) => (
      <Link className="subject" to={paths.rejectedRecord(record.id)}>
        <span className="reason">{record.reason}</span>
        <Clipped text={`${record.topic}, partition ${record.partition}, offset ${record.offset}`} code muted />
      </Link>
    ),
  },
  { header: 'Account', width: 140, cell: ({ account_id }) => account_id && <Clipped text={account_id} code /> },
  {
    header: 'Job or batch',
    width: 150,
    cell: ({ job_id, batch_id }) => <Clipped text={job_id ?? batch_id ?? ''} code />,
  },
  timeColumn('Received', ({ created_at }) => created_at),
];

export function RejectedTable({ rows }: { rows: RejectedMessage[] }): ReactNode {
  return <Table label="Rejected messages" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} linked />;
}
