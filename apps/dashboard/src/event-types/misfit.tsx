import type { FieldError, Message } from '#client/rest';
import type { ReactNode } from 'react';
import { paths } from '../navigation/paths.js';
import { ButtonLink } from '../ui/button.js';
import { Badge, Notice } from '../ui/tone.js';

function misfitsOf({ warnings = [] }: Message): FieldError[] {
  return warnings.filter(({ field }) => /^data($|[.[])/.test(field));
}

export function MisfitBadge({ message }: { message: Message }): ReactNode {
  return misfitsOf(message).length > 0 && <Badge label="Unexpected data" tone="warn" icon="alert" />;
}

export function MisfitNotice({ message }: { message: Message }): ReactNode {
  const misfits = misfitsOf(message);
  if (misfits.length === 0) return null;
  const fields = (
    <ButtonLink compact to={paths.eventType(message.account_id, message.event)}>
      See the type
    </ButtonLink>
  );
  return (
    <Notice tone="warn" title="Its data does not fit the schema of its type" action={fields}>
      {misfits.map(({ field, message }) => (
        <p key={field + message}>
          <code>{field}</code> {message}.
        </p>
      ))}
      <p>It was not held back for that.</p>
    </Notice>
  );
}
