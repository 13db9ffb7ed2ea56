import type { RetryFilter } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { plural } from '../text/format.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
import { Facts } from '../ui/page.js';
import { useToast } from '../ui/toast.js';

interface RetryAllProps {
  account: string;
  filter: RetryFilter & { status: 'failed' | 'retrying' };
  destination: string;
  period: ChosenPeriod;
  onClose: () => void;
}

const deliveries = (count: number): string => plural(count, 'delivery', 'deliveries');

export function RetryAllDialog({ account, filter, destination, period, onClose }: RetryAllProps): ReactNode {
  const toast = useToast();
  // "The last hour" is fixed here, so that the count, the retry and any second try all mean the same hour.
  const [request] = useState(() => ({ ...filter, ...resolvePeriod(period) }));
  const preview = useRead(
    ['retry-count', account, request],
    (client) => client.retryDeliveries(account, { ...request, dry_run: true }),
    { once: true },
  );
  const write = useWrite(
    (client) => client.retryDeliveries(account, request),
    ({ count }) => {
      toast(count === 0 ? 'Nothing was left to retry.' : `Retrying ${deliveries(count)}.`);
      onClose();
    },
  );
  return (
    <BulkDialog
      title={request.status === 'failed' ? 'Retry all failed deliveries?' : 'Retry all waiting deliveries now?'}
      preview={preview}
      describe={(count) => (count === 0 ? 'There is nothing to retry' : `${deliveries(count)} will be sent`)}
      submit="Retry all"
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>Each one that matches, on any page, gets one more attempt now. Fix the cause first, or it will fail again.</p>
      <Facts of={{ Created: describePeriod(period), 'Event type': request.event ?? 'Any', 'Sent to': destination }} />
      <p className="muted small">
        Left out: those that have arrived some other way or are being sent now, and those whose endpoint is disabled or
        deleted or whose payload was erased.
      </p>
    </BulkDialog>
  );
}
