import type { AttemptError, Period } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { ERROR_OPTIONS } from '../deliveries/causes.js';
import { PeriodField } from '../navigation/period-field.js';
import { SelectField, TextField, type Option } from '../ui/fields.js';
import { useSettled } from '../ui/use-settled.js';
import { SendAllDialog } from '../undelivered/send-all-dialog.js';
import { NOT_AN_ORIGIN, originOf } from './origin.js';

export interface RetryScope {
  origin?: string;
  error?: AttemptError;
  status_code?: number;
}

const STATUS_OPTIONS: Option<'retrying' | 'failed'>[] = [
  { value: 'retrying', label: 'Waiting for a retry' },
  { value: 'failed', label: 'Failed, with no retry left' },
];

export function RetryAcrossDialog({ scope, onClose }: { scope: RetryScope; onClose: () => void }): ReactNode {
  const [status, setStatus] = useState<'retrying' | 'failed'>('retrying');
  const [typed, setTyped] = useState(scope.origin ?? '');
  const [error, setError] = useState<AttemptError | ''>(scope.error ?? '');
  const [period, setPeriod] = useState<Period>({});
  const stoppedTyping = useSettled(typed) === typed;
  const origin = originOf(typed);
  // What is no origin must never count as "any origin", which would send far more than was meant.
  const invalid = typed.trim() !== '' && origin === undefined;

  // While the scope is that of a row or a list, its cause is the destination's, as it is there.
  const asListed = scope.error !== undefined && error === scope.error;
  const statusCode = error === (scope.error ?? '') ? scope.status_code : undefined;
  const request = {
    status,
    origin,
    error: error || undefined,
    status_code: statusCode,
    by_destination: asListed || statusCode !== undefined || undefined,
    ...period,
  };

  return (
    <SendAllDialog
      title="Retry across accounts"
      submit="Retry all"
      request={[request]}
      call={(client, run) => client.retryAllDeliveries({ ...request, ...run })}
      uncounted={invalid ? 'Correct the origin to see a count' : stoppedTyping ? undefined : 'Counting…'}
      onClose={onClose}
    >
      <p>Each one that matches, in any account, gets one more attempt now. Fix the cause first.</p>
      <SelectField label="Deliveries that are" options={STATUS_OPTIONS} value={status} onChange={setStatus} />
      <TextField
        label="Sent to (optional)"
        placeholder="Any origin"
        autoCapitalize="off"
        hint={origin ? `Every URL at ${origin}.` : 'An origin, a host name or a whole URL.'}
        error={invalid && stoppedTyping ? NOT_AN_ORIGIN : undefined}
        value={typed}
        onChange={setTyped}
      />
      <SelectField
        label="Last attempt failed with"
        hint={statusCode ? `Only HTTP ${statusCode}.` : undefined}
        options={ERROR_OPTIONS}
        value={error}
        onChange={setError}
      />
      <PeriodField label="Created" onChange={setPeriod} />
    </SendAllDialog>
  );
}
