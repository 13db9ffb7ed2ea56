import type { Endpoint } from '#client/rest';
import type { ReactNode } from 'react';
import { Choice, SelectField, TextField, type Option, type TextFieldProps } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { Notice } from '../ui/tone.js';
import { authDraftOf, type AuthDraft } from './drafts.js';

const METHODS: Option<AuthDraft['method']>[] = [
  { value: 'basic', label: 'In a Basic header' },
  { value: 'basic_raw', label: 'In a Basic header, not escaped' },
  { value: 'post', label: 'In the request’s body' },
];

interface OAuthFieldsProps {
  saved: Endpoint['auth'];
  /** Undefined keeps what is saved, and null removes it. */
  draft: AuthDraft | null | undefined;
  moved: boolean;
  onChange: (draft: AuthDraft | null) => void;
}

export function OAuthFields({ saved, draft, moved, onChange }: OAuthFieldsProps): ReactNode {
  const shown = draft === undefined ? saved && authDraftOf(saved) : draft;
  const keepsSecret = saved !== null && !moved;
  const askedAgain = saved !== null && moved;
  const bind = (auth: AuthDraft, name: Exclude<keyof AuthDraft, 'method'>): Omit<TextFieldProps, 'label'> => ({
    autoCapitalize: 'off',
    field: `auth.${name}`,
    value: auth[name],
    onChange: (value) => onChange({ ...auth, [name]: value }),
  });
  return (
    <Fold title="OAuth 2" state={shown ? 'On' : 'Off'} demanded={askedAgain}>
      <Choice
        label="Send an access token"
        hint="We get it from your provider with client credentials, and send it as a Bearer token."
        checked={shown !== null}
        onChange={(checked) => onChange(checked ? authDraftOf(saved) : null)}
      />
      {shown && (
        <>
          <TextField label="Token URL" required inputMode="url" {...bind(shown, 'token_url')} />
          {askedAgain && (
            <Notice tone="warn" role="status">
              The saved client secret is not used with another server. Enter it again, or switch the token off.
            </Notice>
          )}
          <div className="pair">
            <TextField label="Client ID" required {...bind(shown, 'client_id')} />
            <TextField
              label="Client secret"
              type="password"
              autoComplete="new-password"
              required={!keepsSecret}
              hint={keepsSecret ? 'Leave it empty to keep the saved one.' : 'It is never shown again.'}
              {...bind(shown, 'client_secret')}
            />
            <TextField label="Scope (optional)" {...bind(shown, 'scope')} />
            <TextField label="Audience (optional)" {...bind(shown, 'audience')} />
            <TextField label="Resource (optional)" {...bind(shown, 'resource')} />
          </div>
          <SelectField
            label="The provider takes the ID and secret"
            options={METHODS}
            value={shown.method}
            onChange={(method) => onChange({ ...shown, method })}
          />
        </>
      )}
    </Fold>
  );
}
