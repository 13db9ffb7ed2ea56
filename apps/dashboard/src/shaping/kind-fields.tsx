import type { ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { SelectField, TextArea, TextField, type TextFieldProps } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { Notice } from '../ui/tone.js';
import { KINDS, needsAws, type Kind } from './kinds.js';
import type { AwsDraft, Shaping, ShapingDrafts } from './use-shaping.js';

const KIND_OPTIONS = Object.entries(KINDS).map(([value, { label }]) => ({ value: value as Kind, label }));

interface KindProps {
  shaping: Shaping;
  onChange: (drafts: ShapingDrafts) => void;
}

/** Stands under the URL, and says what was made of it. */
export function KindNotice({ shaping: { type, offered }, onChange }: KindProps): ReactNode {
  if (offered) {
    return (
      <Notice tone="info" role="status">
        <div className="row spread">
          <p>This may be a URL of {KINDS[offered].label}.</p>
          <Button compact onClick={() => onChange({ type: offered })}>
            Send to {KINDS[offered].label}
          </Button>
        </div>
      </Notice>
    );
  }
  return (
    type !== 'webhook' && (
      <Notice tone="info" role="status">
        This endpoint sends to {KINDS[type].label}. You can change that under “Kind and format”.
      </Notice>
    )
  );
}

export function KindFields({ shaping, typedAws, onChange }: KindProps & { typedAws: ShapingDrafts['aws'] }): ReactNode {
  const { type, template, aws, keepsAwsSecret, problems } = shaping;
  const isReshaped = template.trim() !== '';
  const bind = (name: keyof AwsDraft): Omit<TextFieldProps, 'label'> => ({
    autoCapitalize: 'off',
    field: `aws.${name}`,
    value: aws[name],
    onChange: (value) => onChange({ aws: { ...typedAws, [name]: value } }),
  });
  return (
    <Fold
      title="Kind and format"
      state={isReshaped ? 'Template' : KINDS[type].label}
      demanded={isReshaped || (needsAws(type) && !keepsAwsSecret)}
    >
      <SelectField
        label="Kind"
        hint={KINDS[type].hint}
        options={KIND_OPTIONS}
        value={type}
        onChange={(type) => onChange({ type })}
      />
      {needsAws(type) && (
        <div className="pair">
          <TextField label="Region" required placeholder="eu-west-1" {...bind('region')} />
          <TextField label="Access key ID" required {...bind('access_key_id')} />
          <TextField
            label="Secret access key"
            type="password"
            autoComplete="new-password"
            required={!keepsAwsSecret}
            hint={keepsAwsSecret ? 'Leave it empty to keep the saved one.' : 'It is never shown again.'}
            {...bind('secret_access_key')}
          />
        </div>
      )}
      <TextArea
        label="Template (optional)"
        rows={4}
        placeholder='{"text": "{{data.job_id}} is ready"}'
        hint="JSON to send in place of our body. A placeholder such as {{data.job_id}} stands for that field."
        field="template"
        error={problems.template}
        value={template}
        onChange={(template) => onChange({ template })}
      />
    </Fold>
  );
}
