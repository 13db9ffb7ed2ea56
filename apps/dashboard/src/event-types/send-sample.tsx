import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { paths } from '../navigation/paths.js';
import { useWrite } from '../session/use-write.js';
import { TestResult } from '../settings/endpoint-test.js';
import { Button } from '../ui/button.js';
import { SelectField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Loaded, Refusal } from '../ui/states.js';

export function SendSample({ account, event }: { account: string; event: string }): ReactNode {
  const query = useEndpoints(account);
  const endpoints = query.data?.filter(({ enabled }) => enabled) ?? [];
  const [picked, setPicked] = useState<string>();
  const endpoint =
    endpoints.find(({ id }) => id === picked) ??
    endpoints.find((one) => one.event_types?.includes(event)) ??
    endpoints[0];
  const test = useWrite(
    async (client) => endpoint && { endpoint, ...(await client.testEndpoint(account, endpoint.id, { event })) },
  );

  return (
    <Card
      title="Try it"
      description="A sample is the example, with “test”: true. It is sent whether or not the endpoint has chosen this type."
    >
      <Loaded query={query}>
        {() =>
          endpoint ? (
            <>
              <SelectField
                label="Endpoint"
                value={endpoint.id}
                options={endpoints.map(({ id, url, description }) => ({
                  value: id,
                  label: description ? `${description}: ${url}` : url,
                }))}
                onChange={setPicked}
              />
              <div className="row">
                <Button icon="send" once busy={test.isPending} onClick={() => test.mutate()}>
                  Send a sample
                </Button>
              </div>
            </>
          ) : (
            <p className="muted">
              A sample needs an enabled endpoint. Add one in <Link to={paths.settings(account)}>Settings</Link>.
            </p>
          )
        }
      </Loaded>
      <div aria-live="polite">
        <Refusal error={test.error} />
        {test.data && <TestResult account={account} endpoint={test.data.endpoint} id={test.data.delivery_id} />}
      </div>
    </Card>
  );
}
