import type { Attempt, DeliveryDetail } from '#client/rest';
import type { ReactNode } from 'react';
import { PAUSED_LOOK } from '../pause/pause-notice.js';
import { useHeldByPause } from '../pause/use-held.js';
import { useMay } from '../session/session.js';
import { formatLatency, sentence } from '../text/format.js';
import { Code } from '../ui/code.js';
import { Empty } from '../ui/states.js';
import { Age, Countdown, Time } from '../ui/time.js';
import { Badge, TimelineMark, type Look } from '../ui/tone.js';
import { shortResult } from './causes.js';
import { STATUS_LOOKS } from './status.js';

const OUTCOME_LOOKS: Record<Attempt['outcome'], Look> = {
  succeeded: STATUS_LOOKS.succeeded,
  failed: STATUS_LOOKS.failed,
  abandoned: { label: 'Interrupted', tone: 'plain', icon: 'alert' },
};

/** Newest first, under the attempts that are still to come. */
export function Attempts({ delivery }: { delivery: DeliveryDetail }): ReactNode {
  const { attempts, next_attempt_at, retry_requested_at, in_flight_since } = delivery;
  const paused = useHeldByPause(delivery);
  const held = !in_flight_since && (paused || delivery.waiting_for !== null);
  const planned = !in_flight_since && !held;
  if (attempts.length === 0 && !in_flight_since && next_attempt_at === null && retry_requested_at === null) {
    return (
      <Empty icon="send" title="No attempt was made">
        Nothing has been sent for this delivery.
      </Empty>
    );
  }
  return (
    <ol className="timeline">
      {held && (
        <li>
          {paused ? <TimelineMark {...PAUSED_LOOK} /> : <TimelineMark tone="info" icon="clock" />}
          <h3>The next attempt waits for {paused ? 'the pause to end' : 'its turn'}</h3>
        </li>
      )}
      {in_flight_since && (
        <Upcoming at={in_flight_since}>
          In flight for <Age since={in_flight_since} />
        </Upcoming>
      )}
      {planned && next_attempt_at && (
        <Upcoming at={next_attempt_at}>
          Next attempt <Countdown to={next_attempt_at} />
        </Upcoming>
      )}
      {planned && retry_requested_at && <Upcoming at={retry_requested_at}>Manual retry under way</Upcoming>}
      {attempts.toReversed().map((attempt, index) => (
        <AttemptEntry key={attempt.number} attempt={attempt} latest={index === 0} />
      ))}
    </ol>
  );
}

function Upcoming({ at, children }: { at: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <TimelineMark tone="info" icon="clock" />
      <div className="row spread">
        <h3>{children}</h3>
        <span className="muted small">
          <Time at={at} />
        </span>
      </div>
    </li>
  );
}

function AttemptEntry({ attempt, latest }: { attempt: Attempt; latest: boolean }): ReactNode {
  const look = OUTCOME_LOOKS[attempt.outcome];
  const seesResponses = useMay('configure');
  return (
    <li>
      <TimelineMark {...look} />
      <div className="timeline-entry">
        <div className="row spread">
          <div className="row">
            <h3>
              Attempt {attempt.number} {look.label.toLowerCase()}
            </h3>
            <Badge tone={look.tone} label={shortResult(attempt.status_code, attempt.error) ?? 'Outcome unknown'} />
            {attempt.trigger === 'manual' && <Badge label="Manual" />}
          </div>
          <span className="muted small">
            <Time at={attempt.started_at} />
          </span>
        </div>
        <p className="muted small">
          {attempt.url}
          {attempt.duration_ms !== null && <span className="nowrap"> · {formatLatency(attempt.duration_ms)}</span>}
        </p>
        {attempt.error_message && attempt.error !== 'http_status' && <p>{sentence(attempt.error_message)}</p>}
        {latest && !seesResponses && attempt.status_code !== null && (
          <p className="muted small">Responses are shown only to those who may change the endpoints.</p>
        )}
        {attempt.response_body && (
          <details open={latest}>
            <summary className="small">
              {attempt.error === 'auth' ? 'The OAuth provider’s response' : 'Response'}
            </summary>
            <Code text={attempt.response_body} what={`the response to attempt ${attempt.number}`} />
          </details>
        )}
      </div>
    </li>
  );
}
