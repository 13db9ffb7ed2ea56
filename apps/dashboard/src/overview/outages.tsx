import type { AttemptError, Endpoint, FailingDestination } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { explainFailure } from '../deliveries/causes.js';
import { JOB_URLS } from '../deliveries/destination-filter.js';
import { paths } from '../navigation/paths.js';
import { useMay } from '../session/session.js';
import { RecoverDialog } from '../settings/recover-dialog.js';
import { formatCount, plural, sentence, shortUrl } from '../text/format.js';
import { Button } from '../ui/button.js';
import { Countdown, Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';

const SHOWN_AT_FIRST = 3;
/** The server stops counting here. */
export const MOST_WAITING_COUNTED = 10_000;
/** For these, the attempt's own message says more than the kind of error does. */
const MANY_CAUSES: AttemptError[] = ['tls', 'auth', 'blocked_address', 'invalid_response', 'other'];

interface OutagesProps {
  account: string;
  /** Whether the whole account is. */
  paused: boolean;
  failing: FailingDestination[];
  endpoints: Endpoint[];
}

/** What is failing now, whatever period the rest of the page shows. */
export function Outages({ account, paused, failing, endpoints }: OutagesProps): ReactNode {
  const resends = useMay('resend');
  const [all, setAll] = useState(false);
  // Kept here, because an outage leaves the list with its first success, which may come while the dialog is open.
  const [recovering, setRecovering] = useState<Endpoint | null>(null);
  const shown = all ? failing : failing.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      {shown.map((outage) => {
        const endpoint = endpoints.find(({ id }) => id === outage.endpoint_id);
        const recover = resends && endpoint && (
          <Button look="primary" onClick={() => setRecovering(endpoint)}>
            Recover
          </Button>
        );
        return (
          <Outage
            key={outage.endpoint_id ?? outage.origin}
            outage={outage}
            url={endpoint?.url ?? outage.origin}
            paused={paused || endpoint?.paused === true}
            action={recover}
          />
        );
      })}
      {shown.length < failing.length && (
        <Button onClick={() => setAll(true)}>Show all {formatCount(failing.length)} failing destinations</Button>
      )}
      {recovering && <RecoverDialog account={account} endpoint={recovering} onClose={() => setRecovering(null)} />}
    </>
  );
}

interface OutageProps {
  outage: FailingDestination;
  url: string;
  paused: boolean;
  action: ReactNode;
}

function Outage({ outage, url, paused, action }: OutageProps): ReactNode {
  const { account_id, endpoint_id, waiting, next_attempt_at, last_error, last_error_message } = outage;
  const cause = explainFailure(last_error, outage.last_status_code);
  const list = paths.deliveries(account_id, {
    endpoint: endpoint_id ?? JOB_URLS,
    status: waiting > 0 ? 'retrying' : 'failed',
  });
  return (
    <Notice
      tone="bad"
      title={
        <>
          {shortUrl(url)} has been failing since <Time at={outage.failing_since} />
        </>
      }
      action={
        <div className="row">
          <Link className="button" to={list}>
            See deliveries
          </Link>
          {action}
        </div>
      }
    >
      <p>
        {cause.title}. {cause.advice}
      </p>
      {MANY_CAUSES.includes(last_error) && <p className="small">{sentence(last_error_message)}</p>}
      <p>
        {describeWaiting(waiting)}
        {paused && ' Nothing is tried until the pause ends.'}
        {!paused && next_attempt_at && (
          <>
            {' '}
            The next try is <Countdown to={next_attempt_at} />.
          </>
        )}
      </p>
    </Notice>
  );
}

function describeWaiting(count: number): string {
  if (count === 0) return 'No delivery is waiting, so we will not try again until there is a new one.';
  if (count >= MOST_WAITING_COUNTED) return `${formatCount(count)} or more deliveries are waiting.`;
  return `${plural(count, 'delivery is', 'deliveries are')} waiting.`;
}
