import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface MailSettings {
  smtpUrl: string;
  from: string;
  /** The page on which customers find their webhooks. */
  link: string | null;
}

/** An unescaped #, / or ? in the password ends the host early, and shows as a path or a fragment. */
const smtpUrl: is.Format<string> = {
  mustBe: 'like smtp://user:password@host:587 or smtps://host (in the password, write # / ? as %23 %2F %3F)',
  parse: (value) => (/^smtps?:\/\/[^/?#]+\/?(\?[^#@]*)?$/i.test(value) && URL.canParse(value) ? value : undefined),
};

const sender = is.matching(
  /^([^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/,
  'an address, like pdfRelay <webhooks@pdfrelay.example>',
);

export function readMail(env: Variables): MailSettings | null {
  const link = env.optional('MAIL_LINK', is.httpUrl);
  if (env.optional('SMTP_URL', smtpUrl) === null && env.optional('MAIL_FROM', sender) === null) return null;
  return {
    smtpUrl: env.required('SMTP_URL', smtpUrl, 'MAIL_FROM'),
    from: env.required('MAIL_FROM', sender, 'SMTP_URL'),
    link,
  };
}
