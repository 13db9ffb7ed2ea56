import type { ReactNode } from 'react';
import { Navigate, Outlet, Route, Routes, useLocation, useMatch } from 'react-router';
import { AccountsPage } from '../accounts/accounts-page.js';
import { useAccount } from '../accounts/use-account.js';
import { EventLogPage } from '../audit/event-log-page.js';
import { HistoryPage } from '../audit/history-page.js';
import { BatchesPage } from '../batches/batches-page.js';
import { DeliveriesPage } from '../deliveries/deliveries-page.js';
import { DeliveryPage } from '../deliveries/delivery-page.js';
import { EventTypePage, EventTypesPage } from '../event-types/event-types-page.js';
import { FailingPage } from '../failing/failing-page.js';
import { KeysPage } from '../keys/keys-page.js';
import { FindPage } from '../messages/find-page.js';
import { MessagePage } from '../messages/message-page.js';
import { MessagesPage } from '../messages/messages-page.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { OverviewPage } from '../overview/overview-page.js';
import { CheckReceiptPage } from '../receipts/check-page.js';
import { RecordPage } from '../rejected/record-page.js';
import { RejectedPage } from '../rejected/rejected-page.js';
import { ROLE_NAMES, type Ability } from '../session/abilities.js';
import { LIVE_MS } from '../session/requests.js';
import { useMay, useSession } from '../session/session.js';
import { SignedIn } from '../session/signed-in.js';
import { SettingsPage } from '../settings/settings-page.js';
import { StatusPage } from '../status/status-page.js';
import { Page } from '../ui/page.js';
import { Empty, Loaded, StartLink } from '../ui/states.js';
import { Shell } from './shell.js';

export function App(): ReactNode {
  // The one page that needs no key.
  if (useMatch(paths.checkReceipt)) return <CheckReceiptPage />;
  return (
    <SignedIn>
      <Pages />
    </SignedIn>
  );
}

function Pages(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route index element={<Start />} />
        <Route path="deliveries" element={<Start />} />
        <Route path="settings/webhooks" element={<Start />} />
        <Route path="accounts/:account" element={<InAccount />}>
          <Route index element={<OverviewPage />} />
          <Route path="deliveries" element={<DeliveriesPage />} />
          <Route path="deliveries/:id" element={<DeliveryPage />} />
          <Route path="messages" element={<MessagesPage />} />
          <Route path="messages/:id" element={<MessagePage />} />
          <Route path="event-types" element={<EventTypesPage />} />
          <Route path="event-types/:name" element={<EventTypePage />} />
          <Route path="settings/webhooks" element={<SettingsPage />} />
        </Route>
        <Route element={<Needs ability="investigate" />}>
          <Route path="status" element={<StatusPage />} />
          <Route path="failing" element={<FailingPage />} />
          <Route path="batches" element={<BatchesPage />} />
          <Route path="accounts" element={<AccountsPage />} />
          <Route path="find" element={<FindPage />} />
          <Route path="rejected" element={<RejectedPage />} />
          <Route path="rejected/:id" element={<RecordPage />} />
          <Route path="events" element={<EventLogPage />} />
          <Route path="history/:id" element={<HistoryPage />} />
        </Route>
        <Route element={<Needs ability="administer" />}>
          <Route path="keys" element={<KeysPage />} />
        </Route>
        <Route path="*" element={<DeadEnd title="Page not found">Check the address for a typing mistake.</DeadEnd>} />
      </Route>
    </Routes>
  );
}

/** A dashboard link names no account, as its key does: the page that it names opens inside that account. */
function Start(): ReactNode {
  const { account_id } = useSession().me;
  const { pathname, search } = useLocation();
  if (account_id === null) return <Navigate replace to={pathname === '/' ? paths.status : paths.accounts} />;
  return <Navigate replace to={paths.overview(account_id) + pathname.replace(/\/$/, '') + search} />;
}

function InAccount(): ReactNode {
  const account = useAccount(usePathId('account'), LIVE_MS);
  if (account.data || !account.error) return <Outlet />;
  return (
    <Page title="Account">
      <Loaded query={account} framed>
        {() => null}
      </Loaded>
    </Page>
  );
}

function Needs({ ability }: { ability: Ability }): ReactNode {
  const { role } = useSession().me;
  if (useMay(ability)) return <Outlet />;
  return (
    <DeadEnd title="Not open to your key">
      {ROLE_NAMES[role]} keys cannot use this page. To see it, sign out and use another key.
    </DeadEnd>
  );
}

function DeadEnd({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Page title={title}>
      <Empty framed icon="search" title="There is nothing to show here" action={<StartLink />}>
        {children}
      </Empty>
    </Page>
  );
}
