import type { Delivery, Endpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useAccount } from '../accounts/use-account.js';
import { explain } from '../deliveries/causes.js';
import { useDelivery } from '../deliveries/use-delivery.js';
import { paths } from '../navigation/paths.js';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { formatLatency, plural, sentence } from '../text/format.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Code } from '../ui/code.js';
import { Select } from '../ui/fields.js';
import { Refusal } from '../ui/states.js';
import { Notice } from '../ui/tone.js';
import { STANDARD_EVENTS } from './event-choices.js';

interface EndpointTestProps {
  account: string;
  endpoint: Endpoint;
  offered: boolean;
  /** More buttons for the same row. */
  children: ReactNode;
}

export function EndpointTest({ account, endpoint, offered, children }: EndpointTestProps): ReactNode {
  const types = endpoint.event_types ?? STANDARD_EVENTS;
  const [picked, setPicked] = useState<string>();
  const event = types.find((type) => type === picked) ?? types[0] ?? 'job.completed';
  const test = useWrite(async (client) => ({
    ...(await client.testEndpoint(account, endpoint.id, { event })),
    of: endpoint.updated_at,
  }));
  // A result says nothing about an endpoint that has been changed since.
  const deliveryId = test.data?.of === endpoint.updated_at ? test.data.delivery_id : null;

  return (
    <div className="test">
      <div className="row">
        {offered && (
          <>
            <Select
              label="Event to test"
              value={event}
              options={types.map((value) => ({ value, label: value }))}
              onChange={setPicked}
            />
            <Button compact icon="send" once busy={test.isPending} onClick={() => test.mutate()}>
              Send test
            </Button>
          </>
        )}
        {children}
      </div>
      <div className="test-result" aria-live="polite">
        <Refusal error={test.error} />
        {deliveryId && <TestResult account={account} endpoint={endpoint} id={deliveryId} />}
      </div>
    </div>
  );
}

export function TestResult({ account, endpoint, id }: { account: string; endpoint: Endpoint; id: string }): ReactNode {
  const { data: delivery, error } = useDelivery(account, id, { untilSettled: true });
  const attempt = delivery?.attempts.at(-1);
  const details = (
    <ButtonLink compact to={paths.delivery(account, id)}>
      Details
    </ButtonLink>
  );
  if (error) return <Refusal error={error} />;
  if (!delivery) return <Notice tone="info" title="Sending the test…" action={details} />;
  if (!attempt) return <TestWaiting delivery={delivery} endpoint={endpoint} details={details} />;
  const cause = explain(attempt);
  return (
    <Notice
      tone={cause ? 'bad' : 'good'}
      title={cause ? `Test failed. ${cause.title}` : 'Test delivered'}
      action={details}
    >
      <p>
        {cause?.advice ??
          `The server answered with HTTP ${attempt.status_code} in ${formatLatency(attempt.duration_ms)}.`}
      </p>
      {attempt.error_message && attempt.error !== 'http_status' && <p>{sentence(attempt.error_message)}</p>}
      {cause && attempt.response_body && <Code text={attempt.response_body} what="the response" />}
    </Notice>
  );
}

const MOST_COUNTED = 100;

interface TestWaitingProps {
  delivery: Delivery;
  endpoint: Endpoint;
  details: ReactNode;
}

/** A test waits its turn like any delivery, so no answer yet does not mean that the customer's server is slow. */
function TestWaiting({ delivery, endpoint, details }: TestWaitingProps): ReactNode {
  const { account_id, id, created_at, status, waiting_reason } = delivery;
  const accountPaused = useAccount(account_id).data?.paused;
  const { data: earlier } = useRead(
    ['ahead-of', id],
    (client) =>
      client.listDeliveries(account_id, {
        endpoint_id: endpoint.id,
        status: 'pending',
        until: created_at,
        limit: MOST_COUNTED,
      }),
    { refreshMs: 2000 },
  );
  if (status === 'cancelled') return <Notice tone="plain" title="The test was cancelled" action={details} />;

  // A test passes the deliveries that a pause or order holds back.
  const ahead = endpoint.paused || accountPaused || endpoint.ordered ? 0 : (earlier?.data.length ?? 0);
  const reasons = [
    waiting_reason && sentence(waiting_reason),
    ahead > 0 &&
      `It is behind ${earlier?.next_cursor ? 'more than ' : ''}${plural(ahead, 'earlier delivery', 'earlier deliveries')}.`,
    ahead > 0 &&
      endpoint.rate_limit !== null &&
      `This endpoint’s rate limit allows ${plural(endpoint.rate_limit, 'request')} a second.`,
  ].filter(Boolean);
  return (
    <Notice tone="info" title={reasons.length > 0 ? 'The test is queued' : 'Sending the test…'} action={details}>
      {reasons.join(' ')}
    </Notice>
  );
}
