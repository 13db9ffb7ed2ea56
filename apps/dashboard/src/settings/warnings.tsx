import type { Warning } from '#client/rest';
import type { ReactNode } from 'react';
import { sentence } from '../text/format.js';
import { Notice } from '../ui/tone.js';

const SUBJECTS: Record<string, string | undefined> = {
  secret: 'The secret',
  tls: 'Mutual TLS',
  'tls.client_certificate': '“Client certificate”',
  'tls.ca': '“Authority’s certificate”',
};

/** What the server saved but doubts, in the form's words for its fields. */
export function Warnings({ of: warnings }: { of: Warning[] }): ReactNode {
  return warnings.map(({ field, message }) => (
    <Notice key={field} tone="warn" role="alert">
      {sentence(`${SUBJECTS[field] ?? field} ${message}`)}
    </Notice>
  ));
}
