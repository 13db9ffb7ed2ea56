import type { Client } from '#client/rest';
import type { ReactNode } from 'react';
import { useCounted, type Run } from '../session/use-counted.js';
import { formatCount, plural } from '../text/format.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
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

interface SendAllDialogProps {
  title: string;
  submit: string;
  /** Everything that `send` depends on. */
  request: readonly unknown[];
  send: (client: Client, run: Run) => Promise<Sent>;
  /** Why nothing is being counted, while the form is incomplete. */
  uncounted?: string;
  onClose: () => void;
  children: ReactNode;
}

function describeSent({ count, paused }: Sent): string {
  if (count === 0) return 'Nothing was left to send.';
  const waiting = `${plural(paused, 'webhook waits', 'webhooks wait')} for a pause to end.`;
  if (paused === count) return waiting;
  return `Sending ${webhooks(count - paused)}.${paused > 0 ? ` Another ${waiting}` : ''}`;
}

/** Every bulk send: counts first, names what a pause or a disabled endpoint holds back, and sends what it counted. */
export function SendAllDialog({ request, send, children, ...dialog }: SendAllDialogProps): ReactNode {
  const toast = useToast();
  const { preview, write } = useCounted({
    key: [dialog.title, dialog.uncounted, ...request],
    call: send,
    enabled: dialog.uncounted === undefined,
    onDone: (sent) => {
      toast(describeSent(sent));
      dialog.onClose();
    },
  });
  const { paused = 0, disabled = 0, filtered = 0 } = preview.data ?? {};
  return (
    <BulkDialog
      {...dialog}
      preview={preview}
      describe={(count) => (count === 0 ? 'There is nothing to send' : `${webhooks(count)} will be sent`)}
      write={write}
      onSubmit={write.mutate}
    >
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
      {children}
    </BulkDialog>
  );
}
