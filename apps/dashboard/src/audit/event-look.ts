import type { Look } from '../ui/tone.js';

const LOOKS: Record<string, Omit<Look, 'label'> | undefined> = {
  DeliveryRequested: { tone: 'info', icon: 'send' },
  AttemptSucceeded: { tone: 'good', icon: 'check' },
  AttemptFailed: { tone: 'warn', icon: 'cross' },
  AttemptAbandoned: { tone: 'warn', icon: 'alert' },
  DeliveryFailed: { tone: 'bad', icon: 'cross' },
  RetryRequested: { tone: 'info', icon: 'retry' },
  DeliveryCancelled: { tone: 'plain', icon: 'ban' },
};

export function eventLook(type: string): Look {
  return { label: type, ...(LOOKS[type] ?? { tone: 'plain', icon: 'info' }) };
}
