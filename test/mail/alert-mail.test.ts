import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { describe, expect, test } from 'vitest';
import { bodyOf, refusal, useService, type TestAccount } from '../api/service.js';
import { createCertificates } from '../harness/certificates.js';
import { onCleanUp, runCli, scrape, startServer, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

const mails: any[] = [];
let isDown = false;

async function startSmtp(): Promise<string> {
  const refuse = (responseCode: number, text: string) => Object.assign(new Error(text), { responseCode });
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (_, done) => done(isDown ? refuse(421, 'Going down') : undefined),
    onRcptTo: ({ address }, _, done) => done(address.startsWith('gone') ? refuse(550, `No ${address}`) : undefined),
    onData: async (stream, { envelope }, done) => {
      mails.push({
        ...(await PostalMime.parse(await buffer(stream))),
        to: envelope.rcptTo.map(({ address }) => address),
      });
      done();
    },
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => new Promise((closed) => smtp.close(closed)));
  return `smtp://127.0.0.1:${smtp.server.address().port}`;
}

describe.skipIf(lacks('postgres'))('alert mails', () => {
  const service = useService(async () => ({
    SMTP_URL: await startSmtp(),
    MAIL_FROM: 'pdfRelay <webhooks@pdfrelay.test>',
    MAIL_LINK: 'https://app.pdfrelay.test/webhooks',
    ALERT_AFTER: '100ms',
    RETRY_SCHEDULE: '1h',
  }));

  const customer = () => service.newAccount({ alert_emails: ['ops@customer.test'] });
  const mailsOf = ({ id }: TestAccount) => mails.filter(({ text }) => text.includes(id));
  const mail = (account: TestAccount, nth: number) => waitFor(() => mailsOf(account)[nth - 1]);
  const rows = ({ id }: TestAccount, where: string) =>
    service.server.query(`SELECT FROM mail_notices WHERE account_id = $1 AND ${where}`, [id]);
  const unsent = (account: TestAccount, count: number) =>
    waitFor(async () => (await rows(account, 'sent_at IS NULL')).length === count);
  const age = ({ id }: TestAccount, interval: string) =>
    service.server.query('UPDATE mail_notices SET sent_at = sent_at - $2::interval WHERE account_id = $1', [
      id,
      interval,
    ]);

  /** Another account's mail, which is due later, shows that whatever could be sent has been. */
  async function afterAnotherMail(): Promise<void> {
    const other = await customer();
    await other.addEndpoint(500);
    await other.publish();
    await mail(other, 1);
  }

  test.concurrent('tell of a failing destination at once, and of the next 15 minutes in one more', async () => {
    const account = await customer();
    const { receiver, path } = await account.addEndpoint([503, 200]);
    await service.api.patch(path, { url: `${receiver.url}/T0KEN?key=T0KEN` });
    await account.publish();

    const first = await mail(account, 1);
    expect(first).toMatchObject({ to: ['ops@customer.test'], from: { address: 'webhooks@pdfrelay.test' } });
    expect(first.subject).toBe(`Webhooks to ${receiver.origin} are failing`);
    expect(first.text).toMatch(/HTTP 503\s+Waiting for a retry: 1[^]*Recover:\s+https:\/\/app.pdfrelay.test\/webhooks/);
    expect(first.text).not.toContain('T0KEN');

    await service.api.post(`${account.path}/undelivered/recover`);
    await account.publish({ webhook_url: (await (await service.newAccount()).addEndpoint(500)).receiver.url });
    await unsent(account, 2);
    await afterAnotherMail();
    expect(mailsOf(account)).toHaveLength(1);

    await age(account, '15 minutes');
    expect((await mail(account, 2)).text).toMatch(/arrive again[^]*are failing\s+Sent to: the webhook_url/);
  });

  test.concurrent('are at most ten a day', async () => {
    const account = await customer();
    await service.server.query(
      `INSERT INTO mail_notices (id, account_id, notice, sent_at)
       SELECT gen_random_uuid(), $1, '{}', now() - n * interval '1 hour' FROM generate_series(1, 10) AS n`,
      [account.id],
    );
    await account.addEndpoint(500);
    await account.publish();
    await unsent(account, 1);
    await afterAnotherMail();
    expect(mailsOf(account)).toEqual([]);

    await age(account, '14 hours');
    await mail(account, 1);
  });

  test.concurrent('to a refused address hold up nobody, and the log does not quote it', async () => {
    const account = await service.newAccount({ alert_emails: ['gone@customer.test'] });
    await account.addEndpoint(500);
    await account.publish();
    await waitFor(async () => (await scrape(service.server))['mail_failures_total{cause="address"}'] === 1);
    await afterAnotherMail();

    expect(await rows(account, 'sent_at IS NULL')).toHaveLength(1);
    expect(service.server.process.output).not.toContain('gone@');
  });

  test('wait for a mail server that is down', async () => {
    isDown = true;
    const account = await customer();
    await account.addEndpoint(500);
    await account.publish();
    await waitFor(async () => (await scrape(service.server))['mail_failures_total{cause="server"}']);
    isDown = false;
    await mail(account, 1);
  });

  test('tell of retries that ran out at a per-request origin, and of a certificate, each once', async () => {
    const { expired, remove } = createCertificates();
    onCleanUp(remove);
    const env = { ...service.server.env, DATABASE_URL: undefined, ALERT_AFTER: 'never', RETRY_SCHEDULE: '1ms' };
    const server = await startServer({ env: Object.fromEntries(Object.entries(env).filter(([, value]) => value)) });
    const { receiver } = await (await service.newAccount()).addEndpoint(500);
    const [late, secured] = [{ id: 'acct_late' }, { id: 'acct_secured' }] as TestAccount[];
    for (const { id } of [late, secured])
      await server.put(`/v1/accounts/${id}`, { alert_emails: ['ops@customer.test'] });
    const tls = { client_certificate: expired.cert, client_key: expired.key };
    await bodyOf(201, server.post(`/v1/accounts/${secured.id}/endpoints`, { url: receiver.url, tls }));

    const job = (job_id: string) => ({
      event: 'job.completed',
      account_id: late.id,
      webhook_url: receiver.url,
      data: { job_id },
    });
    await server.post('/v1/messages', [job('a'), job('b')]);
    expect((await mail(late, 1)).subject).toBe(`Webhooks to ${receiver.origin} have run out of retries`);

    await startServer({ env: server.env });
    expect((await mail(secured, 1)).subject).toBe(`A certificate for ${receiver.origin} has expired`);
    expect(await server.query('SELECT FROM mail_notices')).toHaveLength(2);
  });

  test('addresses are checked, hidden from staff and history, and erased by closing', async () => {
    const account = await service.newAccount({ alert_emails: [' Ann@customer.test ', 'ann@customer.test'] });
    const put = (alert_emails: unknown, key?: object) => service.api.put(account.path, { alert_emails }, key);
    expect((await service.api.get(account.path)).body.alert_emails).toEqual(['ann@customer.test']);
    expect((await service.api.get(account.path, await service.newKey('support'))).body.alert_emails).toBeUndefined();
    await bodyOf(403, put([], await service.newKey('account', account)));
    for (const wrong of ['a@b.test', ['a@b.test\r\nBcc: c@d.test'], ['Ann <a@b.test>'], Array(6).fill('a@b.test')]) {
      expect(await refusal(put(wrong))).toHaveProperty('alert_emails');
    }
    expect(JSON.stringify(await account.events())).not.toContain('customer.test');

    await service.api.delete(account.path);
    expect((await service.api.get(account.path)).body.alert_emails).toEqual([]);
    expect(await runCli(['audit', 'verify'], { env: service.server.env })).toMatchObject({ code: 0 });
  });
});
