import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { useFilters } from '../navigation/use-filters.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { SearchBox } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Refusal } from '../ui/states.js';
import { MessageTable } from './message-table.js';
import { RejectedTable } from './rejected-table.js';
import { byJobOrBatch, ownIdKind } from './search.js';

export function FindPage(): ReactNode {
  const filters = useFilters();
  const navigate = useNavigate();
  const q = filters.get('q');

  function search(text: string): void {
    if (ownIdKind(text) === 'delivery') void navigate(paths.history(text));
    else filters.set({ q: text });
  }

  return (
    <Page title="Find a job" description="What became of a job or a batch, in any account.">
      <div className="filters">
        <SearchBox label="Job, batch or delivery ID" value={q ?? ''} onSearch={search} />
      </div>
      {q === undefined ? (
        <div className="card">
          <Empty icon="search" title="Paste an ID and press Enter">
            You will see whether its messages were accepted, skipped or rejected, and why.
          </Empty>
        </div>
      ) : (
        <Findings q={q} cursor={filters.get('cursor')} />
      )}
    </Page>
  );
}

function Findings({ q, cursor }: { q: string; cursor: string | undefined }): ReactNode {
  const live = { refreshMs: LIVE_MS };
  const messages = useRead(
    ['found', q, cursor],
    (client) => byJobOrBatch(q, (id) => client.findMessages({ ...id, cursor, limit: PAGE_SIZE })),
    live,
  );
  const rejected = useRead(
    ['found-rejected', q],
    (client) => client.listRejectedMessages({ job_id: q, limit: 5 }),
    live,
  );
  const rejections = rejected.data?.data ?? [];

  const empty = (
    <Empty icon="search" title="No message has this ID">
      Check that it is the whole ID. If it is, the conversion service has not published it, or published something so
      broken that its job could not be read. Look among the <Link to={paths.rejected()}>rejected messages</Link>.
    </Empty>
  );

  return (
    <>
      <Refusal error={rejected.error} />
      {rejections.length > 0 && (
        <Card
          title="Rejected messages"
          description="Nothing was sent for these. The conversion service has to correct them and publish again."
          actions={rejected.data?.next_cursor && <Link to={paths.rejected({ job: q })}>See all</Link>}
          flush
        >
          <RejectedTable rows={rejections} />
        </Card>
      )}
      {(rejections.length === 0 || messages.data?.data.length !== 0) && (
        <Paged query={messages} empty={empty}>
          {(rows) => <MessageTable rows={rows} withAccount />}
        </Paged>
      )}
    </>
  );
}
