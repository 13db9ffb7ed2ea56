import { Injectable } from '@nestjs/common';
import { readWatchedCertificates } from '#accounts';
import { Alerts, type Alert } from '#health';
import { Cipher, Clock, Database, Tasks } from '#platform';
import type { Notice } from './notice.js';
import { FORGET_OLD, keepNotices } from './outbox.js';

const EXPIRY_WARNING_MS = 14 * 86_400_000;

function noticeOf(alert: Alert): Notice | null {
  const about = { endpointId: alert.endpointId, origin: alert.origin, at: alert.at.toISOString() };
  const why = { error: alert.lastError ?? null, statusCode: alert.lastStatusCode ?? null };
  const since = (alert.failingSince ?? alert.at).toISOString();
  switch (alert.event) {
    case 'destination.failing':
      return { kind: 'failing', ...about, ...why, since };
    case 'destination.recovered':
      return { kind: 'recovered', ...about, since };
    case 'delivery.exhausted':
      return { kind: 'ran out', ...about, ...why };
    default:
      return null;
  }
}

/** Fills the outbox: with health's alerts, in the transaction that notes them, and with certificates that run out. */
@Injectable()
export class GatherNotices {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
    alerts: Alerts,
    tasks: Tasks,
  ) {
    alerts.alsoTell((tx, told) => {
      const notices = told.flatMap((alert) => {
        const notice = noticeOf(alert);
        return notice ? [[alert.accountId, notice] as const] : [];
      });
      if (notices.length > 0) tx.send(keepNotices(notices));
    });
    const hourly = { every: 3_600_000, runsAtStart: true };
    tasks.add({ name: 'expiring certificates', ...hourly, step: () => this.noteExpiries() });
    tasks.add({ name: 'forgetting sent mail', ...hourly, step: () => database.run(FORGET_OLD).then(() => false) });
  }

  private async noteExpiries(): Promise<void> {
    const now = this.clock.now();
    const certificates = await this.database.read((session) => readWatchedCertificates(session, this.cipher));
    const notices = certificates
      .filter(({ expiresAt }) => expiresAt.getTime() - now.getTime() <= EXPIRY_WARNING_MS)
      .map(({ accountId, expiresAt, ...which }) => {
        const notice: Notice = {
          kind: 'expiring',
          ...which,
          at: now.toISOString(),
          expiresAt: expiresAt.toISOString(),
        };
        return [accountId, notice] as const;
      });
    if (notices.length > 0) await this.database.run(keepNotices(notices));
  }
}
