import type { ReactNode } from 'react';
import type { Client } from '#client/rest';
import { FormDialog, type FormDialogProps } from '../ui/dialog.js';
import { useToast } from '../ui/toast.js';
import { useWrite } from './use-write.js';

interface ActionDialogProps extends Omit<FormDialogProps, 'write' | 'onSubmit'> {
  act: (client: Client) => Promise<unknown>;
  /** What is announced once it has worked. */
  done: string;
}

/** Asks before one change, makes it, and closes. */
export function ActionDialog({ act, done, ...dialog }: ActionDialogProps): ReactNode {
  const toast = useToast();
  const write = useWrite(act, () => {
    toast(done);
    dialog.onClose();
  });
  return <FormDialog {...dialog} write={write} onSubmit={write.mutate} />;
}
