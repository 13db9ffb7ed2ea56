import { useEffect, useRef, type ReactNode } from 'react';
import { NavigationType, Outlet, useLocation, useNavigationType } from 'react-router';
import { lookOf } from '../embedding/look.js';
import { getCredential } from '../session/current-credential.js';
import { useSession } from '../session/session.js';
import { CrashGuard } from './crash-guard.js';
import { Sidebar } from './sidebar.js';
import { Tabs } from './tabs.js';

export function Shell(): ReactNode {
  const { pathname } = useLocation();
  const followedLink = useNavigationType() === NavigationType.Push;
  const account = useSession().me.account_id;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pathname);

  // What a page load would do: start at the top, with the keyboard and a screen reader at the new content.
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    if (!followedLink) return;
    main.current?.focus();
    scrollTo(0, 0);
  }, [pathname, followedLink]);

  return (
    <div className="shell">
      <button type="button" className="button skip-link" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      {account !== null && lookOf(getCredential()).embedded ? <Tabs account={account} /> : <Sidebar />}
      <main ref={main} tabIndex={-1}>
        <CrashGuard key={pathname}>
          <Outlet />
        </CrashGuard>
      </main>
    </div>
  );
}
