import { ApiError } from '#client/rest';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { sentence } from '../text/format.js';
import { Button } from './button.js';
import { Refusal } from './states.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
function Modal({ title, onClose, children }: DialogProps): ReactNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog ref={ref} aria-labelledby={id} onClose={({ currentTarget }) => currentTarget.open || onClose()}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  return (
    <Modal title={title} onClose={onClose}>
      <div className="dialog-body stack">{children}</div>
      <div className="dialog-actions">
        <Button onClick={onClose}>Done</Button>
      </div>
    </Modal>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  dismiss?: string;
  danger?: boolean;
  write: { isPending: boolean; error: Error | null };
  /** The fields that show their own errors, through `fieldError`. */
  fields?: string[];
  onSubmit: () => void;
}

/** A form or a confirmation. It stays open, and says why, when the server refuses. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submit, dismiss = 'Cancel', danger, write, fields = [], onSubmit, onClose, children } = props;
  const invalid = write.error instanceof ApiError ? write.error.errors : [];
  const shownByFields =
    invalid.length > 0 && invalid.every(({ field }) => fields.some((name) => isWithin(field, name)));
  return (
    <Modal title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!write.isPending) onSubmit();
        }}
      >
        <div className="dialog-body stack">
          {children}
          {!shownByFields && <Refusal error={write.error} />}
        </div>
        <div className="dialog-actions">
          <Button onClick={onClose}>{dismiss}</Button>
          <Button type="submit" look={danger ? 'danger' : 'primary'} busy={write.isPending}>
            {submit}
          </Button>
        </div>
      </form>
    </Modal>
  );
}

/** What the server said about one field. */
export function fieldError(error: Error | null, name: string): string | undefined {
  const own = error instanceof ApiError ? error.errors.filter(({ field }) => isWithin(field, name)) : [];
  if (own.length === 0) return undefined;
  return own
    .map(({ field, message }) => sentence(field === name ? message : `${field.slice(name.length + 1)}: ${message}`))
    .join(' ');
}

function isWithin(field: string, name: string): boolean {
  return field === name || field.startsWith(`${name}.`);
}
