import { useState, type ReactNode } from 'react';
import { serverNow } from '../session/server-clock.js';
import { useFieldError } from '../ui/field-errors.js';
import { FieldProblem, SelectField } from '../ui/fields.js';
import { MomentField } from './moment-field.js';

interface EndFieldProps {
  label: string;
  /** What the first option, for no end, is called. */
  never: string;
  spans: { label: string; ms: number }[];
  /** Its name in the dialog's request. */
  field: string;
  /** A span becomes a time when it is chosen, so that a second try sends the same request. */
  onChange: (iso: string | undefined) => void;
}

/** When something ends: never, after a while, or at a time that is typed. */
export function EndField({ label, never, spans, field, onChange }: EndFieldProps): ReactNode {
  const [choice, setChoice] = useState('never');
  const error = useFieldError(field);
  const options = [
    { value: 'never', label: never },
    ...spans.map(({ label }) => ({ value: label, label })),
    { value: 'typed', label: 'At a time that I choose' },
  ];

  function choose(value: string): void {
    const span = spans.find(({ label }) => label === value);
    setChoice(value);
    onChange(span && new Date(serverNow() + span.ms).toISOString());
  }

  return (
    <div className="stack tight">
      <SelectField label={label} options={options} value={choice} onChange={choose} />
      {choice === 'typed' && <MomentField label="On" edge="end" initial={undefined} required onChange={onChange} />}
      {choice === 'typed' && <p className="muted small">In your time zone. A date alone means the end of that day.</p>}
      <FieldProblem>{error}</FieldProblem>
    </div>
  );
}
