import { useState, type ReactNode } from 'react';
import { Link, useMatch, useNavigate } from 'react-router';
import { ApiError, type Client } from '#client/rest';
import { useAccount } from '../accounts/use-account.js';
import { paths } from '../navigation/paths.js';
import { may, ROLE_NAMES } from '../session/abilities.js';
import { getCredential, setCredential, signOut } from '../session/current-credential.js';
import { useSession } from '../session/session.js';
import { Button, IconButton } from '../ui/button.js';
import { Time } from '../ui/time.js';
import { Brand } from './brand.js';
import { AccountPages, Item } from './nav-items.js';

export function Sidebar(): ReactNode {
  const { me } = useSession();
  const [open, setOpen] = useState(false);
  const inPath = useMatch('/accounts/:account/*')?.params.account;
  // Staff keep the last account at hand while they look at its history.
  const [visited, setVisited] = useState(inPath);
  if (inPath !== undefined && inPath !== visited) setVisited(inPath);
  const account = me.account_id ?? visited;

  return (
    <header className="sidebar">
      <div className="sidebar-inner">
        <div className="sidebar-top">
          <Link className="brand" to="/">
            <Brand />
          </Link>
          <Button
            icon={open ? 'cross' : 'menu'}
            aria-expanded={open}
            aria-controls="menu"
            onClick={() => setOpen(!open)}
          >
            Menu
          </Button>
        </div>
        <div id="menu" className="menu" data-open={open}>
          <nav aria-label="Main" onClick={() => setOpen(false)}>
            {may(me, 'investigate') && (
              <>
                <p className="nav-heading">All accounts</p>
                <Item to={paths.status} icon="pulse" label="Status" />
                <Item to={paths.accounts} icon="accounts" label="Accounts" end />
                <Item to={paths.find()} icon="search" label="Find a job" />
                <Item to={paths.failing()} icon="alert" label="Failing destinations" />
                <Item to={paths.rejected()} icon="ban" label="Rejected messages" />
                <Item to={paths.batches()} icon="layers" label="Stuck batches" />
                <Item to={paths.events()} icon="history" label="Event log" />
                {may(me, 'administer') && <Item to={paths.keys} icon="key" label="API keys" />}
              </>
            )}
            {account !== undefined && <AccountItems account={account} />}
          </nav>
          <Identity />
        </div>
      </div>
    </header>
  );
}

function AccountItems({ account }: { account: string }): ReactNode {
  const name = useAccount(account).data?.name ?? account;
  return (
    <>
      <p className="nav-heading clip" title={account}>
        {name}
      </p>
      <AccountPages account={account} />
    </>
  );
}

/** The browser has forgotten the key already. If it still works, the sign-in page says so. */
async function endSession(client: Client): Promise<void> {
  try {
    await client.endSession();
  } catch (error) {
    const hadEnded = error instanceof ApiError && (error.status === 401 || error.status === 404);
    if (!hadEnded && getCredential() === null) setCredential(null, 'not_ended');
  }
}

function Identity(): ReactNode {
  const { me, client } = useSession();
  const navigate = useNavigate();
  const until = me.expires_at;
  return (
    <div className="identity">
      <div className="small">
        <strong className="clip" title={me.name ?? undefined}>
          {me.name ?? me.account_id ?? ROLE_NAMES[me.role]}
        </strong>
        {until ? (
          <p className="muted">
            {me.access === 'read' ? 'Read-only, until' : 'Until'} <Time at={until} toMinute />
          </p>
        ) : (
          <span className="muted clip">{ROLE_NAMES[me.role]} key</span>
        )}
      </div>
      {me.account_id === null && (
        <IconButton icon="key" label="Use another key in this tab" onClick={() => setCredential(null)} />
      )}
      <IconButton
        icon="exit"
        label="Sign out"
        onClick={() => {
          signOut();
          if (me.kind === 'session') void endSession(client);
          void navigate('/');
        }}
      />
    </div>
  );
}
