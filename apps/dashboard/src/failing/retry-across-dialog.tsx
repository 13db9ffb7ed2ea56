import type { AttemptError, Period } from '#client/rest';
import { useEffect, useState, type ReactNode } from 'react';
import { ERROR_OPTIONS } from '../deliveries/causes.js';
import { PeriodField } from '../navigation/period-field.js';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { plural } from '../text/format.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
import { SelectField, TextField, type Option } from '../ui/fields.js';
import { useToast } from '../ui/toast.js';
import { originOf } from './origin.js';

export interface RetryScope {
  origin?: string;
  error?: AttemptError;
}

const STATUS_OPTIONS: Option<'retrying' | 'failed'>[] = [
  { value: 'retrying', label: 'Waiting for a retry' },
  { value: 'failed', label: 'Failed, with no retry left' },
];

const TYPING_PAUSE_MS = 400;

const deliveries = (count: number): string => plural(count, 'delivery', 'deliveries');

/** Counting across accounts is too costly to do at every keystroke. */
function useStoppedTyping(text: string): boolean {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled === text;
}

export function RetryAcrossDialog({ scope, onClose }: { scope: RetryScope; onClose: () => void }): ReactNode {
  const toast = useToast();
  const [status, setStatus] = useState<'retrying' | 'failed'>('retrying');
  const [typed, setTyped] = useState(scope.origin ?? '');
  const [error, setError] = useState<AttemptError | ''>(scope.error ?? '');
  const [period, setPeriod] = useState<Period>({});
  const stoppedTyping = useStoppedTyping(typed);
  const origin = originOf(typed);
  // What is no origin must never count as "any origin", which would send far more than was meant.
  const invalid = typed.trim() !== '' && origin === undefined;

  const request = { status, origin, error: error || undefined, ...period };
  const preview = useRead(
    ['retry-across-count', request, invalid],
    (client) => client.retryAllDeliveries({ ...request, dry_run: true }),
    { once: true, enabled: stoppedTyping && !invalid },
  );
  const write = useWrite(
    (client) => client.retryAllDeliveries(request),
    ({ count }) => {
      toast(count === 0 ? 'Nothing was left to retry.' : `Retrying ${deliveries(count)}.`);
      onClose();
    },
  );

  return (
    <BulkDialog
      title="Retry across accounts"
      preview={preview}
      uncounted={invalid ? 'Correct the origin to see a count' : undefined}
      describe={(count) => (count === 0 ? 'There is nothing to retry' : `${deliveries(count)} will be sent`)}
      submit="Retry all"
      write={write}
      onSubmit={write.mutate}
      onClose={onClose}
    >
      <p>Each one that matches, in any account, gets one more attempt now. Fix the cause first.</p>
      <SelectField label="Deliveries that are" options={STATUS_OPTIONS} value={status} onChange={setStatus} />
      <TextField
        label="Sent to (optional)"
        placeholder="Any origin"
        autoCapitalize="off"
        hint={origin ? `Every URL at ${origin}.` : 'An origin, a host name or a whole URL.'}
        error={invalid && stoppedTyping ? 'This is not a host name or an http or https URL.' : undefined}
        value={typed}
        onChange={setTyped}
      />
      <SelectField label="Last attempt failed with" options={ERROR_OPTIONS} value={error} onChange={setError} />
      <PeriodField label="Created" onChange={setPeriod} />
    </BulkDialog>
  );
}
