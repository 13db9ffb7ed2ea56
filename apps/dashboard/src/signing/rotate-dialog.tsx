import { useState, type ReactNode } from 'react';
import { useEndpoints } from '../accounts/use-account.js';
import { useWrite } from '../session/use-write.js';
import { Warnings } from '../settings/warnings.js';
import { FormDialog } from '../ui/dialog.js';
import { SelectField, TextField } from '../ui/fields.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { rotateSecret, type SecretOwner } from './use-secret.js';

const OVERLAPS = [
  { value: '3600', label: 'In 1 hour' },
  { value: '86400', label: 'In 24 hours' },
  { value: '604800', label: 'In 7 days' },
  { value: '0', label: 'At once, because it has leaked' },
];

interface RotateDialogProps {
  owner: SecretOwner;
  duringOverlap: boolean;
  /** Left out for an endpoint that has no secret of its own yet. */
  etag?: string;
  onClose: () => void;
}

export function RotateDialog({ owner, duringOverlap, etag, onClose }: RotateDialogProps): ReactNode {
  const toast = useToast();
  const [overlap, setOverlap] = useState(duringOverlap ? '0' : '86400');
  const [own, setOwn] = useState('');
  const showOutcome = useShowOutcome();
  // Fixed when the dialog opens, since the endpoint gets its secret before the dialog closes.
  const [first] = useState(owner.endpoint?.has_secret === false);
  const title = first
    ? 'Give this endpoint its own secret'
    : owner.endpoint
      ? 'Rotate this endpoint’s secret'
      : 'Rotate the signing secret';
  const done = first ? 'Secret created' : 'Secret rotated';
  const atOnce = overlap === '0';
  const write = useWrite(
    (client) =>
      rotateSecret(
        client,
        owner,
        { overlap_seconds: Number(overlap), secret: own.trim() || undefined },
        first ? { ifNoneMatch: '*' } : { ifMatch: etag },
      ),
    ({ warnings }) => {
      toast(`${done}. Copy the new one to your server.`);
      onClose();
      if (warnings) showOutcome({ title: `${done}, with a warning`, body: <Warnings of={warnings} /> });
    },
  );

  return (
    <FormDialog
      title={title}
      submit={atOnce ? 'Replace now' : first ? 'Create secret' : 'Rotate'}
      danger={atOnce}
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      {duringOverlap ? (
        <p>
          {first
            ? 'The account’s secret is being rotated. Until that ends, this endpoint can change to its own only at once, with no overlap.'
            : 'A rotation is under way. Until it ends, the only other one possible replaces both secrets at once. Do that if one has leaked.'}
        </p>
      ) : (
        <>
          <p>
            You get a new secret now.{' '}
            {first ? 'The account’s goes on signing for this endpoint' : 'The old one goes on signing'} for a while, so
            that you can deploy the new one without missing a webhook.
          </p>
          <SelectField
            label={first ? 'Stop using the account’s secret' : 'End the old secret'}
            options={OVERLAPS}
            value={overlap}
            onChange={setOverlap}
          />
        </>
      )}
      <AlsoAffected {...owner} atOnce={atOnce} />
      {atOnce && (
        <Notice tone="warn">
          Your server will reject webhooks until it has the new secret. They are retried in the meantime.
        </Notice>
      )}
      <TextField
        label="Use a secret of your own (optional)"
        hint="16 to 256 printable ASCII characters. Leave it empty and we generate one."
        field="secret"
        value={own}
        onChange={setOwn}
      />
    </FormDialog>
  );
}

function AlsoAffected({ account, endpoint, atOnce }: SecretOwner & { atOnce: boolean }): ReactNode {
  const ownSecrets = useEndpoints(account.id).data?.some(({ has_secret }) => has_secret);
  if (endpoint) {
    return (
      <p className="muted">
        Other endpoints{account.public_key_signatures && ' and the account’s public key'} stay as they are.
      </p>
    );
  }
  return (
    <>
      {account.public_key_signatures && (
        <Notice tone="warn" title="The public key changes too">
          Every server that checks with it needs the new one{atOnce ? ' at once' : ' before the old secret ends'}.
        </Notice>
      )}
      {ownSecrets && <p className="muted">An endpoint with a secret of its own keeps that secret.</p>}
    </>
  );
}
