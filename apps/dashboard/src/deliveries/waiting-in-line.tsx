import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Countdown } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { shortResult } from './causes.js';
import { useDelivery } from './use-delivery.js';

/** `front` is the id of the delivery that an ordered endpoint must finish first. */
export function WaitingInLine({ account, front }: { account: string; front: string }): ReactNode {
  const { data } = useDelivery(account, front);
  const subject = data && (data.job_id ?? data.batch_id);
  const result = data?.status === 'retrying' && shortResult(data.last_status_code, data.last_error);
  return (
    <Notice tone="info" icon="clock" title="This delivery is waiting for its turn">
      <p>
        Its endpoint takes deliveries in order. At the front is{' '}
        <Link to={paths.delivery(account, front)}>{subject ? `${data.event} for ${subject}` : front}</Link>, which must
        succeed, fail or be cancelled first.
      </p>
      {result && data.next_attempt_at && (
        <p>
          That one’s last attempt failed ({result}), and its next is due <Countdown to={data.next_attempt_at} />.
        </p>
      )}
    </Notice>
  );
}
