import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/button.js';
import { CopyButton } from '../ui/copy.js';

interface SecretFieldProps {
  /** Called on each click that needs the secret. Undefined means that there is none to show. */
  read: () => Promise<string | undefined>;
  what: string;
  label?: string;
}

export function SecretField({ read, what, label }: SecretFieldProps): ReactNode {
  const [shown, setShown] = useState<string>();
  return (
    <div className="field">
      {label && <h3>{label}</h3>}
      <div className="secret">
        {shown ? (
          <code>{shown}</code>
        ) : (
          <code className="clip muted" role="img" aria-label="Hidden">
            {'•'.repeat(40)}
          </code>
        )}
        <IconButton
          icon={shown ? 'hide' : 'eye'}
          label={`${shown ? 'Hide' : 'Reveal'} ${what}`}
          onClick={() => (shown ? setShown(undefined) : void read().then(setShown))}
        />
        <CopyButton text={shown ?? read} what={what} />
      </div>
    </div>
  );
}
