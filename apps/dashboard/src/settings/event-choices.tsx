import type { ReactNode } from 'react';
import { Deprecated } from '../event-types/deprecated.js';
import { useEventTypes } from '../event-types/use-event-types.js';
import { useFieldError } from '../ui/field-errors.js';
import { Choice, FieldProblem } from '../ui/fields.js';
import { Loaded } from '../ui/states.js';

/** What an endpoint with no list of its own gets. */
export const STANDARD_EVENTS = ['job.completed', 'job.failed', 'batch.completed'];

/** The standard three are saved as no list, which also lets a single batch ask for its items. */
export function toEventTypes(chosen: string[]): string[] | null {
  const standard = chosen.length === STANDARD_EVENTS.length && STANDARD_EVENTS.every((type) => chosen.includes(type));
  return standard ? null : chosen;
}

interface EventChoicesProps {
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function EventChoices({ chosen, onChange }: EventChoicesProps): ReactNode {
  const refused = useFieldError('event_types');
  const error = chosen.length === 0 ? 'Choose at least one event.' : refused;
  const query = useEventTypes();
  // A type that is newer than this page's list stays chosen.
  const names = [...new Set([...(query.data ?? []).map(({ name }) => name), ...chosen])];
  return (
    <fieldset>
      <legend>Events to send</legend>
      <div className="choices">
        <Loaded query={query}>
          {(types) =>
            types.map(({ name, description }) => (
              <Choice
                key={name}

                label={
                  <>
                    <code>{name}</code> <Deprecated name={name} />
                  </>
                }
                aria-invalid={error !== undefined}
                hint={description.replaceAll('`', '')}
                checked={chosen.includes(name)}
                onChange={(checked) => onChange(names.filter((one) => (one === name ? checked : chosen.includes(one))))}
              />
            ))
          }
        </Loaded>
        <FieldProblem>{error}</FieldProblem>
      </div>
    </fieldset>
  );
}
