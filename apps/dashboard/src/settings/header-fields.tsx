import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/button.js';
import { useFieldError } from '../ui/field-errors.js';
import { FieldProblem } from '../ui/fields.js';

export interface HeaderRow {
  name: string;
  value: string;
}

interface HeaderFieldsProps {
  /** The names of the saved headers. Their values are never sent back. */
  saved: string[];
  /** Null leaves the saved headers as they are. */
  rows: HeaderRow[] | null;
  onChange: (rows: HeaderRow[]) => void;
}

export function withoutValues(names: string[]): HeaderRow[] {
  return names.map((name) => ({ name, value: '' }));
}

/** The index of the first row whose name an earlier row has, or -1. Header names ignore case. */
export function repeatedHeader(rows: HeaderRow[]): number {
  const names = rows.map(({ name }) => name.trim().toLowerCase());
  return names.findIndex((name, index) => name !== '' && names.indexOf(name) < index);
}

export function HeaderFields({ saved, rows, onChange }: HeaderFieldsProps): ReactNode {
  const error = useFieldError('headers');
  if (rows === null && saved.length > 0) {
    return (
      <fieldset>
        <legend>Extra headers</legend>
        <div className="row spread">
          <p className="muted small">{saved.join(', ')}. Their values cannot be shown again.</p>
          <Button compact onClick={() => onChange(withoutValues(saved))}>
            Replace headers
          </Button>
        </div>
        <FieldProblem>{error}</FieldProblem>
      </fieldset>
    );
  }

  const list = rows ?? [];
  const repeated = repeatedHeader(list);
  const problem =
    repeated < 0 ? error : `Two headers are named ${list[repeated]?.name.trim()}. Remove one, or join their values.`;
  // The server's message about one header starts with its name.
  const named = list.findIndex(({ name }) => error?.toLowerCase().startsWith(`${name.trim().toLowerCase()}:`));
  const faulty = repeated >= 0 ? repeated : error ? Math.max(named, 0) : -1;
  return (
    <fieldset>
      <legend>Extra headers</legend>
      <div className="stack tight">
        <p className="muted small">Sent with every request, for example a token for your gateway. Stored encrypted.</p>
        {list.map((row, index) => (
          <div key={index} className="header-row">
            {(['name', 'value'] as const).map((part) => (
              <input
                key={part}
                aria-label={`Header ${index + 1} ${part}`}
                placeholder={part === 'name' ? 'Name' : 'Value'}
                required
                aria-invalid={index === faulty && part === 'name'}
                autoComplete="off"
                spellCheck={false}
                value={row[part]}
                onChange={({ target }) => onChange(list.with(index, { ...row, [part]: target.value }))}
              />
            ))}
            <IconButton
              icon="cross"
              label={`Remove header ${index + 1}`}
              onClick={() => onChange(list.toSpliced(index, 1))}
            />
          </div>
        ))}
        <FieldProblem>{problem}</FieldProblem>
        <div>
          <Button compact icon="plus" onClick={() => onChange([...list, { name: '', value: '' }])}>
            Add header
          </Button>
        </div>
      </div>
    </fieldset>
  );
}
