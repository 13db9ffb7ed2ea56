import { useState, type ReactNode } from 'react';
import { DashboardLinkDialog } from '../accounts/dashboard-link.js';
import { MAX_ENDPOINTS, useEndpoints } from '../accounts/use-account.js';
import { usePathId } from '../navigation/use-filters.js';
import { LIVE_MS } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { EndpointForm } from './endpoint-form.js';
import { EndpointItem } from './endpoint-item.js';
import { SecretCard } from './secret-card.js';
import { SnippetCard } from './snippet-card.js';

export function SettingsPage(): ReactNode {
  const account = usePathId('account');
  const endpoints = useEndpoints(account, LIVE_MS);
  const configures = useMay('configure');
  const administers = useMay('administer');
  const [dialog, setDialog] = useState<'endpoint' | 'link' | null>(null);
  const close = (): void => setDialog(null);
  const full = (endpoints.data?.length ?? 0) >= MAX_ENDPOINTS;

  return (
    <Page
      title="Settings → Webhooks"
      description="Where webhooks go, and how your server can tell that they come from pdfRelay."
      actions={
        administers && (
          <Button icon="link" onClick={() => setDialog('link')}>
            Dashboard link
          </Button>
        )
      }
    >
      <Card
        title="Endpoints"
        description={
          full
            ? `An account can have ${MAX_ENDPOINTS} endpoints. Delete one to add another.`
            : 'A job that gives its own webhook_url is sent there instead.'
        }
        actions={
          configures && (
            <Button look="primary" icon="plus" disabled={full} onClick={() => setDialog('endpoint')}>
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
                  : 'The customer, or an admin, can add one.'}
              </Empty>
            ) : (
              <ul className="divided">
                {list.map((endpoint) => (
                  <EndpointItem key={endpoint.id} account={account} endpoint={endpoint} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      {configures && <SecretCard account={account} />}
      <SnippetCard account={account} />
      {dialog === 'endpoint' && <EndpointForm account={account} onClose={close} />}
      {dialog === 'link' && <DashboardLinkDialog account={account} onClose={close} />}
    </Page>
  );
}
