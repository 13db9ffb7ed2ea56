import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FormDialog } from './dialog.js';
import { Button } from './button.js';
import { describeError } from './states.js';
import { Notice } from './tone.js';

interface BulkDialogProps {
  title: string;
  /** The dry run of what `onSubmit` does. */
  preview: UseQueryResult<{ count: number }>;
  /** What the count means, as a sentence. */
  describe: (count: number) => string;
  /** Why nothing is being counted, while the form is incomplete. */
  uncounted?: string;
  submit: string;
  danger?: boolean;
  write: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before acting on many things, and cannot be confirmed until it has shown how many. */
export function BulkDialog({ preview, describe, uncounted, children, ...dialog }: BulkDialogProps): ReactNode {
  const count = preview.data?.count;
  return (
    <FormDialog {...dialog} idle={!count}>
      {preview.error ? (
        <Notice
          tone="bad"
          role="alert"
          title="They could not be counted"
          action={<Button onClick={() => void preview.refetch()}>Count again</Button>}
        >
          {describeError(preview.error)}
        </Notice>
      ) : (
        <Notice
          tone={count ? 'info' : 'plain'}
          role="status"
          title={count === undefined ? (uncounted ?? 'Counting…') : describe(count)}
        />
      )}
      {children}
    </FormDialog>
  );
}
