import type { ReactNode } from 'react';
import type { Client } from '#client/rest';
import { Button } from '../ui/button.js';
import { FormDialog, type FormDialogProps } from '../ui/dialog.js';
import { describeError } from '../ui/states.js';
import { Notice } from '../ui/tone.js';
import { useRead } from './requests.js';
import { useWrite } from './use-write.js';

export type Run = { dry_run: true } | { dry_run?: undefined; as_of: string | undefined };

export interface BulkDialogProps<Result> extends Pick<FormDialogProps, 'title' | 'submit' | 'danger' | 'onClose'> {
  /** Everything that `call` depends on. */
  request: readonly unknown[];
  call: (client: Client, run: Run) => Promise<Result>;
  /** What the dry run found, as a sentence. */
  describe: (counted: Result) => string;
  /** What more there is to say of it. */
  details?: (counted: Result) => ReactNode;
  /** Why nothing is being counted, while the form is incomplete. */
  uncounted?: string;
  onDone: (result: Result) => void;
  children: ReactNode;
}

/**
 * Asks before acting on many things, and cannot be confirmed until a dry run has shown how many.
 * The action carries the dry run's `as_of`, so it acts on what was counted.
 */
export function BulkDialog<Result extends { count: number; as_of?: string }>(
  props: BulkDialogProps<Result>,
): ReactNode {
  const { request, call, describe, details, uncounted, onDone, children, ...dialog } = props;
  const {
    data: counted,
    error,
    refetch,
  } = useRead(['count', dialog.title, uncounted, ...request], (client) => call(client, { dry_run: true }), {
    once: true,
    enabled: uncounted === undefined,
  });
  const write = useWrite(
    (client) => call(client, { as_of: counted?.as_of }),
    (result) => {
      dialog.onClose();
      onDone(result);
    },
  );
  return (
    <FormDialog {...dialog} idle={!counted?.count} write={write} onSubmit={write.mutate}>
      {error ? (
        <Notice
          tone="bad"
          role="alert"
          title="They could not be counted"
          action={<Button onClick={() => void refetch()}>Count again</Button>}
        >
          {describeError(error)}
        </Notice>
      ) : (
        <Notice
          tone={counted?.count ? 'info' : 'plain'}
          role="status"
          title={counted ? describe(counted) : (uncounted ?? 'Counting…')}
        />
      )}
      {counted && details?.(counted)}
      {children}
    </FormDialog>
  );
}
