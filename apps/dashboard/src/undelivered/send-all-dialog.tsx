import type { ReactNode } from 'react';
import { BulkDialog, type BulkDialogProps } from '../session/bulk-dialog.js';
import { formatCount, plural } from '../text/format.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { webhooks } from './use-undelivered.js';

export interface Sent {
  count: number;
  paused: number;
  disabled?: number;
  filtered?: number;
  as_of?: string;
}

function describeSent({ count, paused }: Sent): string {
  if (count === 0) return 'Nothing was left to send.';
  const waiting = `${plural(paused, 'webhook waits', 'webhooks wait')} for a pause to end.`;
  if (paused === count) return waiting;
  return `Sending ${webhooks(count - paused)}.${paused > 0 ? ` Another ${waiting}` : ''}`;
}

function HeldBack({ paused, disabled = 0, filtered = 0 }: Sent): ReactNode {
  return (
    <>
      {paused > 0 && (
        <Notice tone="warn" icon="pause">
          {formatCount(paused)} of them will wait for a pause to end.
        </Notice>
      )}
      {disabled > 0 && (
        <Notice tone="warn">
          Left out: {webhooks(disabled)} for a disabled endpoint. Use “Recover” on that endpoint, which enables it.
        </Notice>
      )}
      {filtered > 0 && (
        <Notice tone="info">
          Left out: {webhooks(filtered)} that the endpoint’s filter refuses. Any that had failed are listed until you
          dismiss them.
        </Notice>
      )}
    </>
  );
}

/** Every bulk send: counts first, names what a pause or a disabled endpoint holds back, and sends what it counted. */
export function SendAllDialog(dialog: Omit<BulkDialogProps<Sent>, 'describe' | 'onDone'>): ReactNode {
  const toast = useToast();
  return (
    <BulkDialog
      {...dialog}
      describe={({ count }) => (count === 0 ? 'There is nothing to send' : `${webhooks(count)} will be sent`)}
      details={(counted) => <HeldBack {...counted} />}
      onDone={(sent) => toast(describeSent(sent))}
    />
  );
}
