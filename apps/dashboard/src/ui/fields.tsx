import { use, useId, useState, type ComponentProps, type HTMLAttributes, type ReactNode } from 'react';
import { FormContext, useFieldError } from './field-errors.js';
import { Icon } from './icon.js';

export interface TextFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: ReactNode;
  /** Its name in the dialog's request, by which it finds what the server said about it. */
  field?: string;
  error?: string;
  onChange: (value: string) => void;
}

export function TextField({ label, hint, field, error, onChange, ...input }: TextFieldProps): ReactNode {
  const { submitted } = use(FormContext);
  // The browser counts spaces as a value.
  const blank = input.required === true && input.type !== 'password' && String(input.value).trim() === '';
  return (
    <Field label={label} hint={hint} field={field} error={blank && submitted ? 'Fill this in.' : error}>
      {(control) => (
        <input {...control} data-blank={blank} onChange={(event) => onChange(event.target.value)} {...input} />
      )}
    </Field>
  );
}

interface TextAreaProps extends TextFieldProps {
  /** Without it, there is room for a whole document. */
  rows?: number;
  action?: ReactNode;
}

export function TextArea(props: TextAreaProps): ReactNode {
  const { label, hint, field, error, action, rows, required, placeholder, value, onChange } = props;
  return (
    <Field label={label} hint={hint} field={field} error={error} action={action}>
      {(control) => (
        <textarea
          {...control}
          autoCapitalize="off"
          rows={rows}
          required={required}
          placeholder={placeholder}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

interface FieldProps extends Pick<TextFieldProps, 'label' | 'hint' | 'field' | 'error'> {
  /** Stands beside the label. */
  action?: ReactNode;
  /** Draws the control, with the attributes that tie it to its label and note. */
  children: (control: HTMLAttributes<HTMLElement> & { autoComplete: string }) => ReactNode;
}

function Field({ label, hint, field, action, children, ...given }: FieldProps): ReactNode {
  const id = useId();
  const refused = useFieldError(field);
  const error = given.error ?? refused;
  const note = error ?? hint;
  return (
    <div className="field">
      <div className="row spread">
        <label htmlFor={id}>{label}</label>
        {action}
      </div>
      {children({
        id,
        autoComplete: 'off',
        spellCheck: false,
        'aria-invalid': error !== undefined,
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? 'field-error' : 'muted small'} role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

/** What is wrong with a control that is not a `Field`. It can take the focus, which a dialog gives to a refusal. */
export function FieldProblem({ children }: { children: string | false | undefined }): ReactNode {
  return (
    children && (
      <p className="field-error refusal" role="alert" tabIndex={-1}>
        {children}
      </p>
    )
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
}

interface PickerProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
}

/** Without an `id` for a visible label to point at, the label is for screen readers alone. */
export function Select<Value extends string>({
  id,
  label,
  value,
  options,
  onChange,
}: PickerProps<Value> & { id?: string }): ReactNode {
  return (
    <span className="select">
      <select
        id={id}
        aria-label={id ? undefined : label}
        value={value}
        onChange={(event) => onChange(options[event.target.selectedIndex]?.value ?? value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="down" />
    </span>
  );
}

export function SelectField<Value extends string>({
  hint,
  ...select
}: PickerProps<Value> & { hint?: string }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{select.label}</label>
      <Select id={id} {...select} />
      {hint && <p className="muted small">{hint}</p>}
    </div>
  );
}

export function Segments<Value extends string>({ label, value, options, onChange }: PickerProps<Value>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  type?: 'checkbox' | 'radio';
  label: ReactNode;
  hint?: string;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, hint, onChange, ...input }: ChoiceProps): ReactNode {
  return (
    <label className="choice">
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...input} />
      <span>
        {label}
        {hint && <span className="muted small">{hint}</span>}
      </span>
    </label>
  );
}

interface SearchBoxProps {
  label: string;
  value: string;
  error?: string;
  onSearch: (value: string) => void;
}

/** Searches on Enter, when it is left and when it is emptied, so that it never shows text that is not in use. */
export function SearchBox({ label, value, error, onSearch }: SearchBoxProps): ReactNode {
  const [draft, setDraft] = useState({ over: value, text: value });
  // What is being typed gives way when the search changes from outside, as with the Back button.
  if (draft.over !== value) setDraft({ over: value, text: value });

  return (
    <form
      className="search"
      role="search"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(draft.text.trim());
      }}
    >
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        aria-invalid={error !== undefined}
        maxLength={256}
        spellCheck={false}
        autoCapitalize="off"
        value={draft.text}
        onBlur={() => draft.text.trim() !== value && onSearch(draft.text.trim())}
        onChange={({ target }) => {
          setDraft({ over: value, text: target.value });
          if (target.value === '' && value !== '') onSearch('');
        }}
      />
      <FieldProblem>{error}</FieldProblem>
    </form>
  );
}
