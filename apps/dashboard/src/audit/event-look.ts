import type { Look } from '../ui/tone.js';

const LOOKS: Record<string, Look | undefined> = {
  DeliveryRequested: { label: 'Delivery created', tone: 'info', icon: 'send' },
  AttemptSucceeded: { label: 'Attempt succeeded', tone: 'good', icon: 'check' },
  AttemptFailed: { label: 'Attempt failed', tone: 'warn', icon: 'cross' },
  AttemptAbandoned: { label: 'Attempt interrupted', tone: 'warn', icon: 'alert' },
  DeliveryFailed: { label: 'No retry left', tone: 'bad', icon: 'cross' },
  RetryRequested: { label: 'Retry requested', tone: 'info', icon: 'retry' },
  DeliveryCancelled: { label: 'Delivery cancelled', tone: 'plain', icon: 'ban' },
};

export function eventLook(type: string): Look {
  return LOOKS[type] ?? { label: type, tone: 'plain', icon: 'info' };
}
