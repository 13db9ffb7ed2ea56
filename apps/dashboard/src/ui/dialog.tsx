import { ApiError } from '#client/rest';
import { useEffect, useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { sentence } from '../text/format.js';
import { Button } from './button.js';
import { Refusal } from './states.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
function Modal({
  title,
  working,
  wide,
  onClose,
  children,
}: DialogProps & { working?: boolean; wide?: boolean }): ReactNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => working && event.preventDefault()}
      onClose={({ currentTarget }) => {
        if (currentTarget.open) return;
        // A browser lets a page refuse Escape only once in a row.
        if (working) currentTarget.showModal();
        else onClose();
      }}
    >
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
        <Button once onClick={onClose}>
          Done
        </Button>
      </div>
    </Modal>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  dismiss?: string;
  danger?: boolean;
  wide?: boolean;
  /** There is nothing to submit, or not yet. */
  idle?: boolean;
  write: { isPending: boolean; error: Error | null };
  /** The fields that show their own errors, through `fieldError`. */
  fields?: string[];
  onSubmit: () => void;
}

/** A form or a confirmation. It stays open until the server has answered, and says why if that is a refusal. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submit, dismiss = 'Cancel', danger, idle, write, fields = [], onSubmit, onClose, children } = props;
  const invalid = write.error instanceof ApiError ? write.error.errors : [];
  const shownByFields =
    invalid.length > 0 && invalid.every(({ field }) => fields.some((name) => isWithin(field, name)));
  const form = useRef<HTMLFormElement>(null);
  const [submits, setSubmits] = useState(0);
  useEffect(() => {
    const problem = form.current?.querySelector<HTMLElement>('[aria-invalid=true], .refusal');
    if (!problem || submits === 0) return;
    unfold(problem);
    problem.focus();
    problem.scrollIntoView({ block: 'center' });
  }, [write.error, write.isPending, submits]);

  return (
    <Modal title={title} working={write.isPending} wide={props.wide} onClose={onClose}>
      <form
        ref={form}
        onInvalid={({ target }) => target instanceof Element && unfold(target)}
        onSubmit={(event) => {
          event.preventDefault();
          setSubmits(submits + 1);
          if (!write.isPending && !idle) onSubmit();
        }}
      >
        <div className="dialog-body stack">
          {children}
          {write.error && !shownByFields && (
            <div className="refusal" tabIndex={-1}>
              <Refusal error={write.error} />
            </div>
          )}
        </div>
        <div className="dialog-actions">
          <span className="muted small" role="status">
            {write.isPending && 'Working…'}
          </span>
          <Button busy={write.isPending} onClick={onClose}>
            {dismiss}
          </Button>
          <Button type="submit" once look={danger ? 'danger' : 'primary'} busy={write.isPending || idle}>
            {submit}
          </Button>
        </div>
      </form>
    </Modal>
  );
}

/** A field inside a closed `<details>` cannot take the focus. */
function unfold(field: Element): void {
  field.closest('details')?.setAttribute('open', '');
}

/** What the server said about one field, without the API's name for it: the field's label is beside it. */
export function fieldError(error: Error | null, name: string): string | undefined {
  const own = error instanceof ApiError ? error.errors.filter(({ field }) => isWithin(field, name)) : [];
  if (own.length === 0) return undefined;
  return own
    .map(({ field, message }) => {
      const clause = message.startsWith(`${field} `) ? message.slice(field.length + 1) : message;
      return sentence(field === name ? clause : `${field.slice(name.length + 1)}: ${clause}`);
    })
    .join(' ');
}

function isWithin(field: string, name: string): boolean {
  return field === name || field.startsWith(`${name}.`);
}
