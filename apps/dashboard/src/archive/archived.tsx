import { ApiError } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { useRead } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Icon } from '../ui/icon.js';
import { Page } from '../ui/page.js';
import { Empty, Refusal } from '../ui/states.js';

export function isArchived(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 410;
}

interface ArchivedPageProps {
  what: 'message' | 'delivery';
  id: string;
  back: { to: string; label: string };
  children?: ReactNode;
}

export function ArchivedPage({ what, id, back, children }: ArchivedPageProps): ReactNode {
  const investigates = useMay('investigate');
  return (
    <Page title={`Archived ${what}`} description={<code>{id}</code>} back={back}>
      <div className="card">
        <Empty
          icon="archive"
          title={`This ${what} has been archived`}
          action={investigates && <ArchivedHistoryLink what={what} id={id} />}
        >
          It finished long ago. Its payload has been erased, so it cannot be shown or sent again.{' '}
          {investigates
            ? 'What happened to it is kept in its history.'
            : 'What happened to it is still on record: give its ID to pdfRelay support.'}
        </Empty>
      </div>
      {children}
    </Page>
  );
}

export function ArchivedHistoryLink({ what, id }: Pick<ArchivedPageProps, 'what' | 'id'>): ReactNode {
  return what === 'delivery' ? <HistoryLink to={paths.history(id)} /> : <MessageHistoryLink id={id} />;
}

function HistoryLink({ to }: { to: string }): ReactNode {
  return (
    <Link className="button" to={to}>
      <Icon name="history" />
      See its history
    </Link>
  );
}

/** Only a skipped message has events of its own. Any other is recorded in its first delivery, which has its digits. */
function MessageHistoryLink({ id }: { id: string }): ReactNode {
  const { data, error } = useRead(['own-events', id], (client) => client.listEvents({ stream: id, limit: 1 }), {
    once: true,
  });
  if (!data) return <Refusal error={error} />;
  const skipped = data.data.length > 0;
  return <HistoryLink to={skipped ? paths.events({ stream: id }) : paths.history(id.replace('msg_', 'dlv_'))} />;
}
