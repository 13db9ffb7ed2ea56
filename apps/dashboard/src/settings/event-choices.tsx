import { EVENT_TYPES, type EventType } from '#client/rest';
import type { ReactNode } from 'react';
import { Choice } from '../ui/fields.js';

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
  error: string | undefined;
  onChange: (chosen: EventType[]) => void;
}

export function EventChoices({ chosen, error, onChange }: EventChoicesProps): ReactNode {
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
        {error && (
          <p className="field-error" role="alert">
            {error}
          </p>
        )}
      </div>
    </fieldset>
  );
}
