import { useId, useState, type ReactNode } from 'react';
import { FieldProblem } from '../ui/fields.js';
import { isoToMoment, momentToIso, type Edge, type Moment } from './moment.js';

interface MomentFieldProps {
  label: string;
  edge: Edge;
  /** Read once. Give the field a new `key` to show another time. */
  initial: string | undefined;
  required?: boolean;
  error?: string;
  /** Called with a whole date, or with undefined once both fields are empty. */
  onChange: (iso: string | undefined) => void;
}

/** Two fields, because a `datetime-local` field with a date and no time has no value at all. */
export function MomentField({ label, edge, initial, required, error, onChange }: MomentFieldProps): ReactNode {
  const id = useId();
  const [moment, setMoment] = useState(() => isoToMoment(initial, edge));
  const [unfinished, setUnfinished] = useState(false);

  function change(next: Moment): void {
    setMoment(next);
    setUnfinished(false);
    const iso = momentToIso(next, edge);
    if (iso !== undefined || (next.date === '' && next.time === '')) onChange(iso);
  }

  return (
    <div
      className="moment"
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget)) setUnfinished(currentTarget.querySelector(':invalid') !== null);
      }}
    >
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="date"
        aria-invalid={error !== undefined}
        min="1970-01-01"
        max="9999-12-31"
        required={required === true || moment.time !== ''}
        value={moment.date}
        onChange={({ target }) => change({ ...moment, date: target.value })}
      />
      <input
        type="time"
        aria-label={`${label}, time of day (optional)`}
        value={moment.time}
        onChange={({ target }) => change({ ...moment, time: target.value })}
      />
      <FieldProblem>{unfinished ? 'This is not a whole date or time, so it is not in use.' : error}</FieldProblem>
    </div>
  );
}

/** Points out a half-typed date on the page. It is no filter, so a bulk action would do far more than was meant. */
export function areMomentsWhole(): boolean {
  return document.querySelector<HTMLInputElement>('.moment input:invalid')?.reportValidity() ?? true;
}
