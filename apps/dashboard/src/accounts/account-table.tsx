import type { Account } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { AccountBadge } from './account-badge.js';

const COLUMNS: Column<Account>[] = [
  {
    header: 'Account',
    narrow: 'title',
    cell: ({ id, name }) => (
      <Link className="clip" to={paths.overview(id)}>
        <strong>{name ?? id}</strong>
      </Link>
    ),
  },
  { header: 'ID', cell: ({ id }) => <Clipped text={id} code /> },
  { header: 'Status', unseenHeader: true, width: 110, cell: (account) => <AccountBadge account={account} /> },
  { header: 'Created', width: 220, end: true, cell: ({ created_at }) => <Time at={created_at} /> },
];

export function AccountTable({ rows }: { rows: Account[] }): ReactNode {
  return <Table label="Accounts" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} linked />;
}
