import type { ReactNode } from 'react';
import { Navigate, Outlet, Route, Routes, useLocation } from 'react-router';
import { AccountsPage } from '../accounts/accounts-page.js';
import { useAccount } from '../accounts/use-account.js';
import { EventLogPage } from '../audit/event-log-page.js';
import { HistoryPage } from '../audit/history-page.js';
import { DeliveriesPage } from '../deliveries/deliveries-page.js';
import { DeliveryPage } from '../deliveries/delivery-page.js';
import { KeysPage } from '../keys/keys-page.js';
import { FindPage } from '../messages/find-page.js';
import { MessagePage } from '../messages/message-page.js';
import { MessagesPage } from '../messages/messages-page.js';
import { RejectedPage } from '../messages/rejected-page.js';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { OverviewPage } from '../overview/overview-page.js';
import { ROLE_NAMES, type Ability } from '../session/abilities.js';
import { useMay, useSession } from '../session/session.js';
import { SettingsPage } from '../settings/settings-page.js';
import { Page } from '../ui/page.js';
import { Empty, Loaded, StartLink } from '../ui/states.js';
import { Shell } from './shell.js';

export function Pages(): ReactNode {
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
          <Route path="settings/webhooks" element={<SettingsPage />} />
        </Route>
        <Route element={<Needs ability="investigate" />}>
          <Route path="accounts" element={<AccountsPage />} />
          <Route path="find" element={<FindPage />} />
          <Route path="rejected" element={<RejectedPage />} />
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
  const to = account_id === null ? paths.accounts : paths.overview(account_id) + pathname.replace(/\/$/, '') + search;
  return <Navigate replace to={to} />;
}

function InAccount(): ReactNode {
  const account = useAccount(usePathId('account'));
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
      <div className="card">
        <Empty icon="search" title="There is nothing to show here" action={<StartLink />}>
          {children}
        </Empty>
      </div>
    </Page>
  );
}
