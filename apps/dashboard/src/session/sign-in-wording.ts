import type { Problem } from '#client/rest';
import type { Credential } from './credential.js';

export interface Wording {
  title: string;
  advice: string;
}

export const NO_KEY: Wording = {
  title: 'Sign in',
  advice: 'Open Settings → Webhooks in pdfRelay to get a link that signs you in, or paste an API key.',
};

export const PRODUCER_KEY: Wording = {
  title: 'That key can only publish',
  advice: 'A producer key cannot open the dashboard. Paste an account, support, auditor or admin key.',
};

const WAY_IN = {
  link: 'Open Settings → Webhooks in pdfRelay again for a new one, or paste an API key.',
  form: 'Ask whoever gave it to you for a new one.',
};

/** `reason` is missing if a proxy in front of the service did the refusing. */
export function describeRefusal(from: Credential['from'], reason: Problem['reason']): Wording {
  const subject = from === 'link' ? 'This link' : 'That key';
  switch (reason) {
    case 'expired':
      return { title: `${subject} has expired`, advice: WAY_IN[from] };
    case 'revoked':
      return { title: `${subject} has been revoked`, advice: WAY_IN[from] };
    case 'account_closed':
      return {
        title: 'This account has been closed',
        advice: 'Its keys and links no longer work. Ask pdfRelay support if you did not expect that.',
      };
    case 'malformed':
      return { title: `${subject} is not whole`, advice: 'Part of it is missing or mistyped. Copy all of it again.' };
    case 'unknown':
    case undefined:
      return {
        title: `${subject} does not work`,
        advice: `This service does not know it. Check that all of it was copied. ${WAY_IN[from]}`,
      };
  }
}
