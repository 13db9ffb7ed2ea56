import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/button.js';
import { CopyButton } from '../ui/copy.js';

export function SecretField({ secret, what, label }: { secret: string; what: string; label?: string }): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <div className="field">
      {label && <h3>{label}</h3>}
      <div className="secret">
        {shown ? (
          <code>{secret}</code>
        ) : (
          <code className="clip muted" role="img" aria-label="Hidden">
            {'•'.repeat(40)}
          </code>
        )}
        <IconButton
          icon={shown ? 'hide' : 'eye'}
          label={`${shown ? 'Hide' : 'Reveal'} ${what}`}
          onClick={() => setShown(!shown)}
        />
        <CopyButton text={secret} what={what} />
      </div>
    </div>
  );
}
