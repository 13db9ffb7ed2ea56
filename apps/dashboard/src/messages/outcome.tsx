import type { Message, MessageDestination } from '#client/rest';
import type { ReactNode } from 'react';
import { STATUS_LOOKS } from '../deliveries/status.js';
import { sentence } from '../text/format.js';
import { Badge, type Look } from '../ui/tone.js';
import { fateOf, statusByDestination, type Fate } from './fate.js';

const ADVICE: Record<string, string | undefined> = {
  no_endpoint: 'Add or enable an endpoint in Settings, then send the message to it.',
  not_subscribed: 'Choose this event type on an endpoint to get messages like it from now on.',
  filtered: 'Change an endpoint’s filter to get messages like it. This one can still be sent to an endpoint.',
  invalid_webhook_url:
    'Correct the webhook_url in your conversion requests. This message can still be sent to an endpoint.',
  account_closed: 'Nothing is sent or kept for a closed account. The conversion service can stop publishing for it.',
};

const FATE_LOOKS: Record<Fate, Look> = {
  ...STATUS_LOOKS,
  succeeded: { ...STATUS_LOOKS.succeeded, label: 'Delivered' },
  'partly-failed': STATUS_LOOKS.failed,
  skipped: { label: 'Skipped', tone: 'warn', icon: 'ban' },
};

interface MessageBadgeProps {
  message: Message;
  /** These also know of an endpoint that missed the message while it was disabled. */
  destinations?: MessageDestination[];
}

export function MessageBadge({ message, destinations }: MessageBadgeProps): ReactNode {
  const fate = fateOf(message.deliveries);
  const arrivals =
    destinations?.map(({ arrivals }) => arrivals > 0) ??
    statusByDestination(message.deliveries).map((status) => status === 'succeeded');
  const reached = arrivals.filter(Boolean).length;
  if (reached === 0 || reached === arrivals.length) return <Badge {...FATE_LOOKS[fate]} />;
  const look = fate === 'succeeded' ? ({ tone: 'warn', icon: 'alert' } as const) : FATE_LOOKS[fate];
  return <Badge {...look} label={`Reached ${reached} of ${arrivals.length}`} />;
}

export function describeOutcome(message: Message): string {
  const statuses = statusByDestination(message.deliveries);
  if (statuses.length === 0) return whySkipped(message);
  const reached = statuses.filter((status) => status === 'succeeded').length;
  const result =
    statuses.length > 1
      ? `Reached ${reached} of ${statuses.length} destinations.`
      : reached > 0
        ? 'Reached its destination.'
        : 'Not delivered.';
  return message.status === 'skipped' ? `Skipped at first, sent later. ${result}` : result;
}

export function whySkipped({ reason, detail }: Message): string {
  return sentence(detail ?? reason ?? 'It had nowhere to go');
}

export function adviseOnSkip({ reason }: Message): string | undefined {
  return ADVICE[reason ?? ''];
}
