import type { Message } from '#client/rest';
import type { ReactNode } from 'react';
import { sentence } from '../text/format.js';
import { Badge } from '../ui/tone.js';

const ADVICE: Record<string, string | undefined> = {
  no_endpoint: 'Add or enable an endpoint in Settings, then send the message to it.',
  not_subscribed: 'Choose this event type on an endpoint to get messages like it from now on.',
  invalid_webhook_url:
    'Correct the webhook_url in your conversion requests. This message can still be sent to an endpoint.',
};

export function MessageBadge({ status }: Pick<Message, 'status'>): ReactNode {
  return status === 'skipped' ? (
    <Badge tone="warn" icon="ban" label="Skipped" />
  ) : (
    <Badge tone="info" icon="check" label="Accepted" />
  );
}

export function whySkipped({ reason, detail }: Message): string {
  return sentence(detail ?? reason ?? 'It had nowhere to go');
}

export function adviseOnSkip({ reason }: Message): string | undefined {
  return ADVICE[reason ?? ''];
}
