import type { RetryFilter } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { Facts } from '../ui/page.js';
import { SendAllDialog } from '../undelivered/send-all-dialog.js';

interface RetryAllProps {
  account: string;
  filter: RetryFilter & { status: 'failed' | 'retrying' };
  destination: string;
  period: ChosenPeriod;
  onClose: () => void;
}

export function RetryAllDialog({ account, filter, destination, period, onClose }: RetryAllProps): ReactNode {
  // "The last hour" is fixed here, so that the count, the retry and any second try all mean the same hour.
  const [request] = useState(() => ({ ...filter, ...resolvePeriod(period) }));
  return (
    <SendAllDialog
      title={`Send these ${request.status === 'failed' ? 'failed' : 'waiting'} deliveries again?`}
      submit="Send again"
      request={[account, request]}
      call={(client, run) => client.retryDeliveries(account, { ...request, ...run })}
      onClose={onClose}
    >
      <p>Each one that matches, on any page, gets one more attempt now. Fix the cause first, or it will fail again.</p>
      <Facts of={{ Created: describePeriod(period), 'Event type': request.event ?? 'Any', 'Sent to': destination }} />
      <p className="muted small">
        Left out: those that have arrived some other way or are on their way, and those whose endpoint is disabled or
        deleted or whose payload was erased.
      </p>
    </SendAllDialog>
  );
}
