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

export const PROVISIONER_KEY: Wording = {
  title: 'That key only sets up accounts',
  advice: 'A provisioner key cannot open the dashboard itself. Make a dashboard link with it, or paste another key.',
};

const COMPANY_REFUSALS = new Map<string, Wording>([
  [
    'no_group',
    {
      title: 'Your account has no access',
      advice: 'You are in none of the groups that may use this dashboard. Ask an admin to add you to one.',
    },
  ],
  [
    'no_groups_claim',
    {
      title: 'Your groups are not known',
      advice:
        'The company’s sign-in named no groups for you. Ask an admin to add you to one, or to have it send the “groups” claim.',
    },
  ],
  [
    'denied',
    {
      title: 'You were not signed in',
      advice: 'The sign-in was cancelled, or your company account may not use this dashboard.',
    },
  ],
  [
    'not_ended',
    {
      title: 'Your session could not be ended',
      advice: 'This browser has forgotten it, but it works until it expires. An admin can revoke it under API keys.',
    },
  ],
  [
    'stale',
    {
      title: 'That sign-in is no longer valid',
      advice: 'It took too long, was used already, or began in another browser. It needs cookies. Please try again.',
    },
  ],
]);

export function describeCompanyRefusal(refusal: string): Wording {
  return (
    COMPANY_REFUSALS.get(refusal) ?? {
      title: 'The company’s sign-in did not work',
      advice: 'Try again. If it goes on, an admin finds the cause in the service’s log. API keys still work.',
    }
  );
}

const SUBJECTS = { link: 'This link', form: 'That key', company: 'Your session' };

const WAY_IN = {
  link: 'Open Settings → Webhooks in pdfRelay again for a new one.',
  form: 'Ask whoever gave it to you for a new one.',
  company: 'Sign in again to go on.',
};

/** `reason` is missing if a proxy in front of the service did the refusing. */
export function describeRefusal(from: Credential['from'], reason: Problem['reason']): Wording {
  const subject = SUBJECTS[from];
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
