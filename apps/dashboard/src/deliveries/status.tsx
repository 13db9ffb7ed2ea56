import type { DeliveryStatus } from '#client/rest';
import type { ReactNode } from 'react';
import { Badge, type Look } from '../ui/tone.js';

export const STATUSES: DeliveryStatus[] = ['succeeded', 'failed', 'retrying', 'pending', 'cancelled'];

export const STATUS_LOOKS: Record<DeliveryStatus, Look> = {
  succeeded: { label: 'Succeeded', tone: 'good', icon: 'check' },
  failed: { label: 'Failed', tone: 'bad', icon: 'cross' },
  retrying: { label: 'Retrying', tone: 'warn', icon: 'retry' },
  pending: { label: 'Pending', tone: 'info', icon: 'clock' },
  cancelled: { label: 'Cancelled', tone: 'plain', icon: 'ban' },
};

export function StatusBadge({ status }: { status: DeliveryStatus }): ReactNode {
  return <Badge {...STATUS_LOOKS[status]} />;
}

export function isFinished(status: DeliveryStatus): boolean {
  return status !== 'pending' && status !== 'retrying';
}
