import { expect, test } from 'vitest';
import { writeMail } from './write-mail.js';

const about = {
  endpointId: null,
  origin: 'https://hooks.example',
  at: '2027-03-02T09:15:07.000Z',
  waiting: 0,
  failed: 0,
};

test('a mail says what, since when, why, how many, and where to recover', () => {
  const failing = {
    ...about,
    kind: 'failing',
    since: '2027-03-02T09:00:03.000Z',
    error: 'http_status',
    statusCode: 503,
  };
  expect(writeMail('acct_42', [{ ...failing, waiting: 3, failed: 1 }], 'https://app.example/webhooks')).toEqual({
    subject: 'Webhooks to https://hooks.example are failing',
    text: `Webhooks to https://hooks.example are failing
  Sent to: the webhook_url of your requests
  Since: 2027-03-02 09:00 UTC
  Why: it answers with HTTP 503
  Waiting for a retry: 3
  Failed, until you recover them: 1

Once your server works, open Webhooks in your pdfRelay account and choose Recover:
https://app.example/webhooks

This address gets the webhook alerts of the account acct_42. To change that, ask pdfRelay support.
`,
  });
});

test('after a recovery it does not wait for the server to work, and leaves out counts of nothing', () => {
  const { text } = writeMail('acct_42', [{ ...about, kind: 'recovered', since: about.at, failed: 2 }], null);
  expect(text).toContain('To get the rest now, open Webhooks in your pdfRelay account and choose Recover.');
  expect(text).not.toContain('Waiting for a retry');
});

test('of very many changes it lists the newest, and counts the others', () => {
  const notices = Array.from({ length: 25 }, (_, n) => ({
    ...about,
    origin: `https://${n}.example`,
    kind: 'recovered',
    since: about.at,
  }));
  const { subject, text } = writeMail('acct_42', notices, null);

  expect(subject).toBe('Webhooks to https://24.example arrive again (and 24 more)');
  expect(text.match(/arrive again/g)).toHaveLength(20);
  expect(text).toMatch(/^5 earlier changes are not listed/);
  expect(text).not.toContain('Recover');
});
