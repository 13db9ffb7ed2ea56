import { useCallback, useEffect, useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from './button.js';
import { FormContext, isWithin, refusedFields } from './field-errors.js';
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

export interface FormDialogProps extends DialogProps {
  submit: string;
  dismiss?: string;
  danger?: boolean;
  wide?: boolean;
  /** There is nothing to submit, or not yet. */
  idle?: boolean;
  write: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
}

/** A form or a confirmation. It stays open until the server has answered, and says why if that is a refusal. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submit, dismiss = 'Cancel', danger, idle, write, onSubmit, onClose, children } = props;
  const [fields, setFields] = useState<string[]>([]);
  const show = useCallback((name: string) => {
    setFields((names) => [...names, name]);
    return () => setFields((names) => names.filter((other) => other !== name));
  }, []);
  const invalid = refusedFields(write.error);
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
          if (!write.isPending && !idle && !event.currentTarget.querySelector('[data-blank=true]')) onSubmit();
        }}
      >
        <div className="dialog-body stack">
          <FormContext value={{ error: write.error, submitted: submits > 0, show }}>{children}</FormContext>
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
  const fold = field.parentElement?.closest('details');
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}
