import type { AttemptError, Endpoint, FailingDestination, Undelivered } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { explainFailure } from '../deliveries/causes.js';
import { useMay } from '../session/session.js';
import { formatCount, plural, sentence, shortUrl } from '../text/format.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Countdown, Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { DismissDialog } from './dismiss-dialog.js';
import { RecoverDialog, type RecoverScope } from './recover-dialog.js';
import {
  countUndelivered,
  describeCounts,
  isSameDestination,
  scopeOf,
  undeliveredList,
  urlOf,
  webhooks,
} from './use-undelivered.js';

const SHOWN_AT_FIRST = 3;
/** For these, the attempt's own message says more than the kind of error does. */
const MANY_CAUSES: AttemptError[] = ['tls', 'auth', 'blocked_address', 'invalid_response', 'other'];

interface UndeliveredNoticesProps {
  account: string;
  rows: Undelivered[];
  failing: FailingDestination[];
  endpoints: Endpoint[];
}

/** What has not arrived, whatever period the rest of the page shows, until it is sent or dismissed. */
export function UndeliveredNotices({ account, rows, failing, endpoints }: UndeliveredNoticesProps): ReactNode {
  const resends = useMay('resend');
  const configures = useMay('configure');
  const [all, setAll] = useState(false);
  // Kept here, because a row can leave the list while its dialog is open.
  const [recovering, setRecovering] = useState<RecoverScope | null>(null);
  const [dismissing, setDismissing] = useState<Undelivered | null>(null);
  const shown = all ? rows : rows.slice(0, SHOWN_AT_FIRST);

  function actions(row: Undelivered): ReactNode {
    const endpoint = endpoints.find(({ id }) => id === row.endpoint_id);
    // A new endpoint's row can come before the endpoint does, and with no scope "Recover" would cover the account.
    const recovers = (row.disabled ? configures : resends) && (endpoint !== undefined || row.endpoint_id === null);
    return (
      <div className="row">
        {row.failed + row.waiting > row.missed && (
          <ButtonLink to={undeliveredList(account, row)}>See deliveries</ButtonLink>
        )}
        {resends && row.failed > 0 && <Button onClick={() => setDismissing(row)}>Dismiss</Button>}
        {recovers && (
          <Button look="primary" onClick={() => setRecovering({ endpoint, origin: scopeOf(row).origin })}>
            Recover
          </Button>
        )}
      </div>
    );
  }

  return (
    <>
      {rows.length > 0 && (
        <section className="stack tight" aria-label="Undelivered">
          {rows.length > 1 && (
            <div className="row spread">
              <h2>
                {webhooks(countUndelivered(rows))} undelivered, at {formatCount(rows.length)} destinations
              </h2>
              {resends && (
                <Button look="primary" onClick={() => setRecovering({})}>
                  Recover all
                </Button>
              )}
            </div>
          )}
          {shown.map((row) => (
            <Notice
              key={row.endpoint_id ?? row.origin}
              tone="bad"
              title={`${plural(countUndelivered([row]), 'webhook has', 'webhooks have')} not reached ${shortUrl(urlOf(row, endpoints))}`}
              action={actions(row)}
            >
              <Story row={row} outage={failing.find((outage) => isSameDestination(outage, row))} />
            </Notice>
          ))}
          {shown.length < rows.length && (
            <Button onClick={() => setAll(true)}>Show all {formatCount(rows.length)} destinations</Button>
          )}
        </section>
      )}
      {recovering && <RecoverDialog account={account} {...recovering} onClose={() => setRecovering(null)} />}
      {dismissing && (
        <DismissDialog
          account={account}
          destination={dismissing}
          url={urlOf(dismissing, endpoints)}
          onClose={() => setDismissing(null)}
        />
      )}
    </>
  );
}

/** `outage` is there while the destination's last attempt has failed. */
function Story({ row, outage }: { row: Undelivered; outage: FailingDestination | undefined }): ReactNode {
  const { last_error, last_status_code, last_error_message } = outage ?? row;
  const cause = last_error && explainFailure(last_error, last_status_code, last_error_message);
  return (
    <>
      <p>
        {describeCounts([row])}. The oldest is from <Time at={row.oldest_at} toMinute />.{' '}
        {row.disabled
          ? 'The endpoint is disabled.'
          : row.paused
            ? 'Nothing is tried until the pause ends.'
            : outage?.next_attempt_at && (
                <>
                  The next try is <Countdown to={outage.next_attempt_at} />.
                </>
              )}
      </p>
      {cause && (
        <p>
          {outage && (
            <>
              It has been failing since <Time at={outage.failing_since} toMinute />.{' '}
            </>
          )}
          {cause.title}. {cause.advice}
        </p>
      )}
      {last_error && last_error_message && MANY_CAUSES.includes(last_error) && (
        <p className="small">{sentence(last_error_message)}</p>
      )}
    </>
  );
}
