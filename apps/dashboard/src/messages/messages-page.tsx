import type { ReactNode } from 'react';
import { AccountNotices } from '../accounts/account-notices.js';
import { ArchiveNote, useArchivedBefore } from '../archive/archive-note.js';
import { ArchivedMessages, archiveHasSay, NoRecentMatch } from '../archive/archived-messages.js';
import { FilterSegments, NoMatch } from '../navigation/filter-controls.js';
import { useRememberedList } from '../navigation/last-list.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { readPeriod, resolvePeriod } from '../navigation/period.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { MessageTable } from './message-table.js';
import { SearchFilters } from './search-filters.js';

const STATUS_OPTIONS = [
  { value: '', label: 'All' },
  { value: 'accepted', label: 'Sent at once' },
  { value: 'skipped', label: 'Skipped' },
];

export function MessagesPage(): ReactNode {
  const account = usePathId('account');
  const filters = useFilters();
  useRememberedList(paths.messages(account));
  const q = filters.get('q');
  const cursor = filters.get('cursor');
  const period = readPeriod(filters);
  const chosen = {
    status: filters.oneOf('status', ['accepted', 'skipped']),
    event: filters.get('event'),
  };
  const messages = useLive(['messages', account, q, chosen, period, cursor], (client) =>
    client.listMessages(account, { q, ...chosen, ...resolvePeriod(period), cursor, limit: PAGE_SIZE }),
  );
  const archived = useArchivedBefore() !== null;

  const empty = Object.values({ q, ...chosen, ...period }).some(Boolean) ? (
    <NoMatch what="message">Try a longer time, or fewer filters. A search needs the whole ID.</NoMatch>
  ) : (
    <Empty icon="inbox" title={archived ? 'No recent messages' : 'No messages yet'}>
      Run a conversion, and its message appears here when it finishes.
    </Empty>
  );

  return (
    <Page title="Messages" description="Every notice for this account, including those that had nowhere to go.">
      <AccountNotices account={account} />
      <FilterSegments name="status" label="Status" value={chosen.status} options={STATUS_OPTIONS} />
      <SearchFilters account={account} />
      <Paged query={messages} empty={archiveHasSay(messages.data) ? <NoRecentMatch /> : empty}>
        {(rows) => <MessageTable rows={rows} />}
      </Paged>
      <ArchivedMessages page={messages.data} />
      {q === undefined && <ArchiveNote what="messages" />}
    </Page>
  );
}
