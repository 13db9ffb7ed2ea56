import type { Endpoint } from '#client/rest';
import type { ReactNode } from 'react';
import { Choice, TextField } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { Notice } from '../ui/tone.js';

/** In the form that the service gives its own. */
export function generateSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

interface OwnSecretFieldsProps {
  saved: Endpoint | undefined;
  /** Undefined keeps what is saved, null goes back to the account's secret, and empty text asks for a new one. */
  draft: string | null | undefined;
  onChange: (draft: string | null | undefined) => void;
}

export function OwnSecretFields({ saved, draft, onChange }: OwnSecretFieldsProps): ReactNode {
  const had = saved?.has_secret ?? false;
  const own = draft === undefined ? had : draft !== null;
  return (
    <Fold title="Signing" state={own ? 'Its own secret' : 'The account’s secret'}>
      <Choice
        label="Sign with a secret of its own"
        hint="Then its server, such as one for staging, cannot forge webhooks for your others. Read it under “Secret” on the endpoint."
        checked={own}
        onChange={(checked) => onChange(checked === had ? undefined : checked ? '' : null)}
      />
      {typeof draft === 'string' && (
        <TextField
          label="Secret (optional)"
          autoCapitalize="off"
          hint="16 to 256 printable ASCII characters. Leave it empty and we generate one."
          field="secret"
          value={draft}
          onChange={onChange}
        />
      )}
      {saved && draft !== undefined && (
        <Notice tone="warn" role="status">
          {own
            ? 'The new secret signs at once, so your server will reject webhooks until it has it. For an overlap, use “Secret” on the endpoint instead.'
            : 'Its own secret is deleted and the account’s signs at once, so your server must have that one.'}
        </Notice>
      )}
    </Fold>
  );
}
