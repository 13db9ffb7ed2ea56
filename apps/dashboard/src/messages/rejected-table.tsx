import type { RejectedMessage } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Code } from '../ui/code.js';
import { Dialog } from '../ui/dialog.js';
import { Facts } from '../ui/page.js';
import { Clipped, Table, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';

export function RejectedTable({ rows }: { rows: RejectedMessage[] }): ReactNode {
  const [open, setOpen] = useState<RejectedMessage | null>(null);
  const columns: Column<RejectedMessage>[] = [
    {
      header: 'Cause',
      narrow: 'title',
      cell: (record) => (
        <button type="button" className="subject" onClick={() => setOpen(record)}>
          {record.reason}
          <Clipped text={`${record.topic}, partition ${record.partition}, offset ${record.offset}`} code muted />
        </button>
      ),
    },
    { header: 'Account', width: 150, cell: ({ account_id }) => account_id && <Clipped text={account_id} code /> },
    {
      header: 'Job or batch',
      width: 180,
      cell: ({ job_id, batch_id }) => <Clipped text={job_id ?? batch_id ?? ''} code />,
    },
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
  return (
    <>
      <Table label="Rejected messages" columns={columns} rows={rows} rowKey={({ id }) => id} linked />
      {open && <RecordDialog record={open} onClose={() => setOpen(null)} />}
    </>
  );
}

function RecordDialog({ record, onClose }: { record: RejectedMessage; onClose: () => void }): ReactNode {
  return (
    <Dialog title="Rejected message" onClose={onClose}>
      <Facts
        of={{
          Cause: record.reason,
          Topic: <code>{record.topic}</code>,
          Partition: record.partition,
          Offset: record.offset,
          Account: record.account_id && <code>{record.account_id}</code>,
          Job: record.job_id && <code>{record.job_id}</code>,
          Batch: record.batch_id && <code>{record.batch_id}</code>,
          Received: <Time at={record.created_at} />,
        }}
      />
      {record.raw ? (
        <Code text={decode(record.raw)} what="the record" />
      ) : (
        <p className="muted small">Only an admin key can read the record itself, and only until it is erased.</p>
      )}
    </Dialog>
  );
}

function decode(base64: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}
