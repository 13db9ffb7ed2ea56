import { use, useId, type ReactNode } from 'react';
import { Button, IconButton } from '../ui/button.js';
import { FormContext, useFieldError } from '../ui/field-errors.js';
import { FieldProblem, Select, TextArea } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { takesList, takesValue, TESTS, toConditions, type Condition, type Test } from './conditions.js';
import { asJson, type Shaping } from './use-shaping.js';

const TEST_OPTIONS = Object.entries(TESTS).map(([value, label]) => ({ value: value as Test, label }));
const PLAIN_INPUT = { required: true, autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

interface FilterFieldsProps {
  shaping: Shaping;
  onChange: (draft: Condition[] | string) => void;
}

export function FilterFields({ shaping, onChange }: FilterFieldsProps): ReactNode {
  const { filter, fieldTypes, problems, values } = shaping;
  const isSet = values.filter !== null || problems.filter !== undefined;
  const asLines = problems.filter ? null : toConditions(values.filter, fieldTypes);
  return (
    <Fold title="Filter" state={isSet ? 'Only some messages' : 'Every message'} demanded={isSet}>
      {typeof filter === 'string' ? (
        <TextArea
          label="Filter as JSON"
          rows={6}
          placeholder='{"data.pages": {"$gt": 100}}'
          hint="A MongoDB-style query, with $eq, $ne, $gt, $gte, $lt, $lte, $in, $nin, $exists, $and, $or and $not."
          field="filter"
          error={problems.filter}
          action={
            asLines && (
              <Button compact look="quiet" onClick={() => onChange(asLines)}>
                Edit as conditions
              </Button>
            )
          }
          value={filter}
          onChange={onChange}
        />
      ) : (
        <Conditions conditions={filter} shaping={shaping} onChange={onChange} />
      )}
    </Fold>
  );
}

function Conditions({ conditions, shaping, onChange }: FilterFieldsProps & { conditions: Condition[] }): ReactNode {
  const { fieldTypes, problems, values } = shaping;
  const list = useId();
  const refused = useFieldError('filter');
  const { submitted } = use(FormContext);
  return (
    <div className="stack tight">
      <p className="muted small">Send only the messages that meet every condition.</p>
      <datalist id={list}>
        {[...fieldTypes.keys()].map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      {conditions.map((condition, index) => {
        const change = (part: Partial<Condition>): void => onChange(conditions.with(index, { ...condition, ...part }));
        const name = `Condition ${index + 1}`;
        const one = fieldTypes.get(condition.field.trim()) === 'boolean' ? 'true or false' : 'Value';
        return (
          <div key={index} className="condition">
            <input
              {...PLAIN_INPUT}
              aria-label={`${name} field`}
              placeholder="data.pages"
              list={list}
              value={condition.field}
              onChange={({ target }) => change({ field: target.value })}
            />
            <Select
              label={`${name} test`}
              options={TEST_OPTIONS}
              value={condition.test}
              onChange={(test) => change({ test })}
            />
            {takesValue(condition.test) && (
              <input
                {...PLAIN_INPUT}
                aria-label={`${name} value`}
                placeholder={takesList(condition.test) ? 'a, b, c' : one}
                value={condition.value}
                onChange={({ target }) => change({ value: target.value })}
              />
            )}
            <IconButton
              icon="cross"
              label={`Remove condition ${index + 1}`}
              onClick={() => onChange(conditions.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <FieldProblem>{(submitted && problems.filter) || refused}</FieldProblem>
      <div className="row">
        <Button compact icon="plus" onClick={() => onChange([...conditions, { field: '', test: '$eq', value: '' }])}>
          Add condition
        </Button>
        {!problems.filter && (
          <Button compact look="quiet" onClick={() => onChange(asJson(values.filter))}>
            Edit as JSON
          </Button>
        )}
      </div>
    </div>
  );
}
