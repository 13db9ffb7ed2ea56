import type { Secret } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../session/use-write.js';
import { Dialog, fieldError, FormDialog } from '../ui/dialog.js';
import { SelectField, TextField } from '../ui/fields.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { explainStaleSecret } from './use-secret.js';

const OVERLAPS = [
  { value: '3600', label: 'In 1 hour' },
  { value: '86400', label: 'In 24 hours' },
  { value: '604800', label: 'In 7 days' },
  { value: '0', label: 'At once, because it has leaked' },
];

interface RotateDialogProps {
  account: string;
  duringOverlap: boolean;
  etag: string | undefined;
  onClose: () => void;
}

export function RotateDialog({ account, duringOverlap, etag, onClose }: RotateDialogProps): ReactNode {
  const toast = useToast();
  const [overlap, setOverlap] = useState(duringOverlap ? '0' : '86400');
  const [own, setOwn] = useState('');
  const [warnings, setWarnings] = useState<string[]>([]);
  const atOnce = overlap === '0';
  const write = useWrite(
    (client) =>
      client
        .rotateSecret(account, { overlap_seconds: Number(overlap), secret: own.trim() || undefined }, { ifMatch: etag })
        .catch(explainStaleSecret),
    (rotated: Secret & { warnings?: { message: string }[] }) => {
      toast('Secret rotated. Copy the new one to your server.');
      if (rotated.warnings) setWarnings(rotated.warnings.map(({ message }) => message));
      else onClose();
    },
  );

  if (warnings.length > 0) {
    return (
      <Dialog title="Secret rotated, with a warning" onClose={onClose}>
        {warnings.map((message) => (
          <Notice key={message} tone="warn" role="alert">
            The secret {message}
          </Notice>
        ))}
      </Dialog>
    );
  }

  return (
    <FormDialog
      title="Rotate the signing secret"
      submit={atOnce ? 'Replace now' : 'Rotate'}
      danger={atOnce}
      write={write}
      fields={['secret']}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      {duringOverlap ? (
        <p>
          A rotation is under way. Until it ends, the only other one possible replaces both secrets at once. Do that if
          one has leaked.
        </p>
      ) : (
        <>
          <p>
            You get a new secret now. The old one goes on signing for a while, so that you can deploy the new one
            without missing a webhook.
          </p>
          <SelectField label="End the old secret" options={OVERLAPS} value={overlap} onChange={setOverlap} />
        </>
      )}
      {atOnce && (
        <Notice tone="warn">
          Your server will reject webhooks until it has the new secret. They are retried in the meantime.
        </Notice>
      )}
      <TextField
        label="Use a secret of your own (optional)"
        hint="16 to 256 printable ASCII characters. Leave it empty and we generate one."
        error={fieldError(write.error, 'secret')}
        value={own}
        onChange={setOwn}
      />
    </FormDialog>
  );
}
