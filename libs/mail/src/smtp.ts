import type { MailSettings } from '#platform';
import type { Mail } from './write-mail.js';

/** nodemailer reads its options from the URL, where an operator's own take the place of these. */
const PATIENCE = { connectionTimeout: '10000', greetingTimeout: '10000', socketTimeout: '10000' };

/** The server took none of the addresses. Its words quote them, so they are not kept. */
export class RecipientsRefused extends Error {}

/** Gives how many of the addresses the server refused. A password is sent only over TLS. */
export async function sendMail({ smtpUrl, from }: MailSettings, to: readonly string[], mail: Mail): Promise<number> {
  const { createTransport } = await import('nodemailer');
  const url = new URL(smtpUrl);
  for (const [name, value] of Object.entries({ ...PATIENCE, ...(url.password && { requireTLS: 'true' }) })) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  const recipients = to.map((address) => ({ name: '', address }));
  const headers = { 'Auto-Submitted': 'auto-generated' };
  try {
    return (await createTransport(url.href).sendMail({ from, to: recipients, headers, ...mail })).rejected.length;
  } catch (error) {
    if (!(error instanceof Error && 'command' in error && error.command === 'RCPT TO')) throw error;
    throw new RecipientsRefused(
      `it refused every address with ${'responseCode' in error && String(error.responseCode)}`,
    );
  }
}
