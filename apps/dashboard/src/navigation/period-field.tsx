import type { Period } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { SelectField } from '../ui/fields.js';
import { MomentField } from './moment-field.js';
import { endProblem, PERIOD_OPTIONS, RANGE_NAMES, startOf } from './period.js';

/** A period in a form. "Last hour" becomes a time when it is chosen, so that a count and its action mean the same hour. */
export function PeriodField({ label, onChange }: { label: string; onChange: (period: Period) => void }): ReactNode {
  const [choice, setChoice] = useState('');
  const [period, setPeriod] = useState<Period>({});

  function change(next: Period): void {
    setPeriod(next);
    onChange(next);
  }

  function choose(value: string): void {
    const range = RANGE_NAMES.find((name) => name === value);
    setChoice(value);
    change(range ? { since: startOf(range) } : {});
  }

  return (
    <div className="stack tight">
      <SelectField label={label} options={PERIOD_OPTIONS} value={choice} onChange={choose} />
      {choice === 'custom' && (
        <>
          <MomentField
            label="From"
            edge="start"
            initial={undefined}
            onChange={(since) => change({ ...period, since })}
          />
          <MomentField
            label="To"
            edge="end"
            initial={undefined}
            error={endProblem(period)}
            onChange={(until) => change({ ...period, until })}
          />
        </>
      )}
    </div>
  );
}
