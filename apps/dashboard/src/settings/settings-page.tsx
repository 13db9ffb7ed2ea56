import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { AccountNotices } from '../accounts/account-notices.js';
import { DashboardLinkDialog } from '../accounts/dashboard-link.js';
import { MAX_ENDPOINTS, useAccount, useEndpoints } from '../accounts/use-account.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { LIVE_MS } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { PublicKeyCard } from '../signing/public-key-card.js';
import { SecretCard } from '../signing/secret-card.js';
import { Button } from '../ui/button.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { AccountCard } from './account-card.js';
import { EndpointForm } from './endpoint-form.js';
import { EndpointItem } from './endpoint-item.js';
import { SnippetCard } from './snippet-card.js';

export function SettingsPage(): ReactNode {
  const id = usePathId('account');
  const account = useAccount(id);
  const links = useMay('administer') && account.data?.closed_at === null;
  const [linking, setLinking] = useState(false);

  return (
    <Page
      title="Settings → Webhooks"
      description="Where webhooks go, and how your server can tell that they come from pdfRelay."
      actions={
        links && (
          <Button icon="link" onClick={() => setLinking(true)}>
            Dashboard link
          </Button>
        )
      }
    >
      <AccountNotices account={id} />
      <Loaded query={account} framed>
        {(account) => account.closed_at === null && <OpenAccount account={account} />}
      </Loaded>
      {linking && <DashboardLinkDialog account={id} onClose={() => setLinking(false)} />}
    </Page>
  );
}

function OpenAccount({ account }: { account: Account }): ReactNode {
  const endpoints = useEndpoints(account.id, LIVE_MS);
  const configures = useMay('configure');
  const filters = useFilters();
  const [adding, setAdding] = useState(configures && filters.get('add') === 'endpoint');
  const full = (endpoints.data?.length ?? 0) >= MAX_ENDPOINTS;

  function stopAdding(): void {
    setAdding(false);
    if (filters.get('add')) filters.set({ add: null }, { replace: true });
  }

  return (
    <>
      <Card
        title="Endpoints"
        description={
          full
            ? `An account can have ${MAX_ENDPOINTS} endpoints. Delete one to add another.`
            : 'A job that gives its own webhook_url is sent there instead.'
        }
        actions={
          configures && (
            <Button look="primary" icon="plus" disabled={full} onClick={() => setAdding(true)}>
              Add endpoint
            </Button>
          )
        }
        flush
      >
        <Loaded query={endpoints}>
          {(list) =>
            list.length === 0 ? (
              <Empty icon="link" title="No endpoints yet">
                {configures
                  ? 'Add the URL that should hear when a job finishes, then send it a test.'
                  : 'Adding one takes full access to this account.'}
              </Empty>
            ) : (
              <ul className="divided">
                {list.map((endpoint) => (
                  <EndpointItem key={endpoint.id} account={account.id} endpoint={endpoint} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      {configures && <SecretCard account={account} />}
      <PublicKeyCard account={account} />
      <AccountCard account={account} />
      <SnippetCard account={account} />
      {adding && <EndpointForm account={account.id} onClose={stopAdding} />}
    </>
  );
}
