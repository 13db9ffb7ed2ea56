import { EVENT_TYPES, type EventType } from '#client/rest';
import type { ReactNode } from 'react';
import { useFieldError } from '../ui/field-errors.js';
import { Choice, FieldProblem } from '../ui/fields.js';

/** What an endpoint with no list of its own gets. */
export const STANDARD_EVENTS: EventType[] = EVENT_TYPES.filter((type) => type !== 'batch.item.completed');

const MEANINGS: Record<EventType, string> = {
  'job.completed': 'A conversion finished, and its file is ready.',
  'job.failed': 'A conversion could not be done.',
  'batch.completed': 'Every item of a batch has finished.',
  'batch.item.completed': 'One for each item of a batch, which can be a great many.',
};

/** The standard three are saved as no list, which also lets a single batch ask for its items. */
export function toEventTypes(chosen: EventType[]): EventType[] | null {
  const standard = EVENT_TYPES.every((type) => chosen.includes(type) === STANDARD_EVENTS.includes(type));
  return standard ? null : chosen;
}

interface EventChoicesProps {
  chosen: EventType[];
  onChange: (chosen: EventType[]) => void;
}

export function EventChoices({ chosen, onChange }: EventChoicesProps): ReactNode {
  const refused = useFieldError('event_types');
  const error = chosen.length === 0 ? 'Choose at least one event.' : refused;
  return (
    <fieldset>
      <legend>Events to send</legend>
      <div className="choices">
        {EVENT_TYPES.map((type) => (
          <Choice
            key={type}
            type="checkbox"
            label={<code>{type}</code>}
            aria-invalid={error !== undefined}
            hint={MEANINGS[type]}
            checked={chosen.includes(type)}
            onChange={({ target }) =>
              onChange(EVENT_TYPES.filter((other) => (other === type ? target.checked : chosen.includes(other))))
            }
          />
        ))}
        <FieldProblem>{error}</FieldProblem>
      </div>
    </fieldset>
  );
}
