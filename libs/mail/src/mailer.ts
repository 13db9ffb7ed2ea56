import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { openAlertEmails } from '#accounts';
import { sumUndelivered } from '#deliveries';
import {
  Cipher,
  Database,
  errorMessage,
  Log,
  Metrics,
  Settings,
  Tasks,
  type MailSettings,
  type StepResult,
} from '#platform';
import { findDueMail, markSent, postpone, type DueMail } from './outbox.js';
import { RecipientsRefused, sendMail } from './smtp.js';
import { writeMail, type CountedNotice } from './write-mail.js';

const REST_AFTER_FAILURE_MS = 5000;
const REFUSED_WAIT_SECONDS = 3600;

/** Sends each account's unsent notices as one mail. They are marked afterwards, so a crash repeats a mail and loses none. */
@Injectable()
export class Mailer {
  private readonly failures: Counter;
  /** Sent, and not yet marked. While the database cannot be written, it must not be sent again and again. */
  private unmarked: DueMail | null = null;

  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly log: Log,
    { mail }: Settings,
    metrics: Metrics,
    tasks: Tasks,
  ) {
    this.failures = metrics.counter('mail_failures_total', 'Tries to send an alert mail that failed.', ['cause']);
    for (const cause of ['server', 'address']) this.failures.inc({ cause }, 0);
    if (mail) tasks.add({ name: 'alert mail', every: 2000, exclusive: true, step: () => this.sendNext(mail) });
  }

  private async sendNext(settings: MailSettings): Promise<StepResult> {
    await this.markLast();
    const due = await findDueMail(this.database);
    if (!due) return false;
    const account_id = due.accountId;
    if (due.sealedAddresses) {
      const addresses = openAlertEmails(due.sealedAddresses, this.cipher);
      const mail = writeMail(account_id, await this.count(due), settings.link);
      try {
        const refused = await sendMail(settings, addresses, mail);
        this.failures.inc({ cause: 'address' }, refused);
        this.log[refused > 0 ? 'warn' : 'info']({ account_id, refused_addresses: refused }, 'an alert mail was sent');
      } catch (error) {
        const isRefused = error instanceof RecipientsRefused;
        this.failures.inc({ cause: isRefused ? 'address' : 'server' });
        this.log.warn({ account_id, cause: errorMessage(error) }, 'the mail server does not take an alert mail');
        await this.database.run(postpone(due, isRefused ? REFUSED_WAIT_SECONDS : 0));
        return isRefused || { restMs: REST_AFTER_FAILURE_MS };
      }
    }
    this.unmarked = due;
    await this.markLast();
    return true;
  }

  private async markLast(): Promise<void> {
    if (this.unmarked) await this.database.run(markSent(this.unmarked));
    this.unmarked = null;
  }

  private async count({ accountId, unsent }: DueMail): Promise<CountedNotice[]> {
    const sums = await this.database.list((session) => sumUndelivered(session, accountId));
    return unsent.map(({ notice }) => {
      const sum = sums.find(
        ({ endpointId, origin }) => (endpointId ?? origin) === (notice.endpointId ?? notice.origin),
      );
      return { ...notice, waiting: sum?.waiting ?? 0, failed: sum?.failed ?? 0 };
    });
  }
}
