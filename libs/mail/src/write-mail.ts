import type { AttemptError } from '#sender';
import type { Notice } from './notice.js';

const MOST_LISTED = 20;

const CAUSES: Record<AttemptError, string> = {
  http_status: 'it answers with an error',
  timeout: 'it takes too long to answer',
  connection_refused: 'it refuses the connection',
  connection_reset: 'it closes the connection before answering',
  dns: 'its host name cannot be found',
  tls: 'a secure connection cannot be made',
  blocked_address: 'webhooks cannot be sent to its address',
  invalid_response: 'its answer is not HTTP',
  auth: 'the OAuth provider gives us no access token',
  other: 'the request cannot be completed',
};

/** A notice, with what its destination has not received as the mail is written. */
export type CountedNotice = Notice & { waiting: number; failed: number };

export interface Mail {
  subject: string;
  text: string;
}

function time(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

function headline(notice: Notice): string {
  switch (notice.kind) {
    case 'failing':
      return `Webhooks to ${notice.origin} are failing`;
    case 'ran out':
      return `Webhooks to ${notice.origin} have run out of retries`;
    case 'recovered':
      return `Webhooks to ${notice.origin} arrive again`;
    case 'expiring':
      return `A certificate for ${notice.origin} ${notice.expiresAt > notice.at ? 'expires soon' : 'has expired'}`;
  }
}

function cause({ error, statusCode }: { error: AttemptError | null; statusCode: number | null }): string {
  return error === 'http_status' && statusCode ? `it answers with HTTP ${statusCode}` : CAUSES[error ?? 'other'];
}

function facts(notice: CountedNotice): string[] {
  const counts = [
    ...(notice.waiting > 0 ? [`Waiting for a retry: ${notice.waiting}`] : []),
    ...(notice.failed > 0 ? [`Failed, until you recover them: ${notice.failed}`] : []),
  ];
  switch (notice.kind) {
    case 'failing':
      return [`Since: ${time(notice.since)}`, `Why: ${cause(notice)}`, ...counts];
    case 'ran out':
      return [`Since: ${time(notice.at)}`, `Why: ${cause(notice)}`, ...counts];
    case 'recovered':
      return [`It was failing from ${time(notice.since)} to ${time(notice.at)}`, ...counts];
    case 'expiring': {
      const whose = notice.certificate === 'client' ? 'The client certificate' : "The authority's certificate";
      return [`${whose} is valid until ${time(notice.expiresAt)}.`, "Save a new one in the endpoint's settings."];
    }
  }
}

function section(notice: CountedNotice): string {
  const where = notice.endpointId ? `Endpoint: ${notice.endpointId}` : 'Sent to: the webhook_url of your requests';
  return [headline(notice), ...[where, ...facts(notice)].map((line) => `  ${line}`)].join('\n');
}

function adviseOn(notices: readonly CountedNotice[]): string {
  const open = 'open Webhooks in your pdfRelay account';
  const owed = notices.filter(({ kind, waiting, failed }) => kind !== 'expiring' && waiting + failed > 0);
  if (owed.length === 0) return `For more, ${open}`;
  const when = owed.every(({ kind }) => kind === 'recovered') ? 'To get the rest now' : 'Once your server works';
  return `${when}, ${open} and choose Recover`;
}

/** Plain text, oldest notice first. It quotes nothing that a customer typed but origins. */
export function writeMail(accountId: string, notices: readonly CountedNotice[], link: string | null): Mail {
  const [listed, unlisted] = [notices.slice(-MOST_LISTED), notices.length - MOST_LISTED];
  const newest = listed.map(headline).at(-1);
  const advice = adviseOn(notices);
  return {
    subject: notices.length === 1 ? `${newest}` : `${newest} (and ${notices.length - 1} more)`,
    text: `${[
      ...(unlisted > 0 ? [`${unlisted} earlier changes are not listed.`] : []),
      ...listed.map(section),
      link ? `${advice}:\n${link}` : `${advice}.`,
      `This address gets the webhook alerts of the account ${accountId}. To change that, ask pdfRelay support.`,
    ].join('\n\n')}\n`,
  };
}
