import type { Account } from '#client/rest';
import type { ReactNode } from 'react';
import { PAUSED_LOOK } from '../pause/pause-notice.js';
import { Badge } from '../ui/tone.js';

/** Nothing for an account that is open and sending. */
export function AccountBadge({ account }: { account: Account }): ReactNode {
  if (account.closed_at !== null) return <Badge icon="ban" label="Closed" />;
  return account.paused && <Badge {...PAUSED_LOOK} />;
}
