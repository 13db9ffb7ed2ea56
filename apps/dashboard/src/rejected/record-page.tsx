import type { RejectedMessage } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { lastList } from '../navigation/last-list.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { useLive, useReadOnClick } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { sentence } from '../text/format.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Card, Facts, Page } from '../ui/page.js';
import { Loaded, Refusal } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { Badge, Notice } from '../ui/tone.js';
import { RecordContent } from './record-content.js';
import { CorrectDialog, DismissDialog, RedriveDialog } from './record-dialogs.js';
import { RECORD_LOOKS } from './rejected-table.js';

const DIALOGS = { correct: CorrectDialog, redrive: RedriveDialog, dismiss: DismissDialog };

export function RecordPage(): ReactNode {
  const id = usePathId('id');
  const query = useLive(['record', id], (client) => client.getRejectedMessage(id, { raw: false }));
  const withBytes = useReadOnClick((client) => client.getRejectedMessage(id));
  const [dialog, setDialog] = useState<{ name: keyof typeof DIALOGS; record: RejectedMessage } | null>(null);
  const OpenDialog = dialog && DIALOGS[dialog.name];
  const administers = useMay('administer');
  const record = query.data;

  async function correct(): Promise<void> {
    const whole = await withBytes.read();
    if (whole) setDialog({ name: 'correct', record: whole });
  }

  return (
    <Page
      title="Rejected message"
      back={{ to: lastList(paths.rejected()), label: 'Rejected messages' }}
      badges={record && <Badge {...RECORD_LOOKS[record.status]} />}
      actions={
        <>
          <ButtonLink icon="history" to={paths.events({ stream: id })}>
            History
          </ButtonLink>
          {administers && record?.status === 'open' && (
            <>
              <Button icon="ban" onClick={() => setDialog({ name: 'dismiss', record })}>
                Dismiss
              </Button>
              {record.kept === 'whole' && (
                <Button icon="retry" onClick={() => setDialog({ name: 'redrive', record })}>
                  Redrive as it is
                </Button>
              )}
              <Button look="primary" icon="edit" busy={withBytes.isPending} onClick={() => void correct()}>
                Correct and redrive
              </Button>
            </>
          )}
        </>
      }
    >
      <Refusal error={withBytes.error} />
      <Loaded query={query} framed>
        {(record) => (
          <>
            <Verdict record={record} />
            <div className="columns even">
              <RecordContent record={record} withBytes={withBytes} />
              <Details record={record} />
            </div>
          </>
        )}
      </Loaded>
      {OpenDialog && <OpenDialog record={dialog.record} onClose={() => setDialog(null)} />}
    </Page>
  );
}

function Verdict({ record: { status, reason, message_id } }: { record: RejectedMessage }): ReactNode {
  const titles = {
    open: 'This record was rejected, and nothing has been sent',
    redriven: 'This record was taken in after all',
    dismissed: 'This record was dismissed, and nothing was sent',
  };
  // By search, because a correction may have given the message another account than the record's.
  const message = message_id && <ButtonLink to={paths.find({ q: message_id })}>Find its message</ButtonLink>;
  return (
    <Notice {...RECORD_LOOKS[status]} title={titles[status]} action={message}>
      {status === 'open' ? sentence(reason) : `It had been rejected for “${reason}”.`}
    </Notice>
  );
}

function Details({ record }: { record: RejectedMessage }): ReactNode {
  return (
    <Card title="Details">
      <Facts
        of={{
          Topic: <code>{record.topic}</code>,
          Partition: record.partition,
          Offset: record.offset,
          Account: record.account_id && <code>{record.account_id}</code>,
          Job: record.job_id && <code>{record.job_id}</code>,
          Batch: record.batch_id && <code>{record.batch_id}</code>,
          Published: record.timestamp && <Time at={record.timestamp} />,
          Received: <Time at={record.created_at} />,
        }}
      />
    </Card>
  );
}
